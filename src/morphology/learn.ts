import { quoted } from '../annotated/formats/format.ts';
import type { Lexicon } from '../annotated/lexicon/lexicon.ts';
import type { Sentence } from '../annotated/sentence.ts';
import type { Tagset } from '../annotated/tagset/tagset.ts';
import { HalvecError } from '../base/errors.ts';
import { type Arrays, readerOf, under } from '../base/named-arrays.ts';
import type { Analyser, MorphologySettings } from './analyser.ts';
import { CountTable, CountTableBuilder, totalOf } from './count-table.ts';
import { Dictionary, listedTags } from './dictionary.ts';
import { cluesOf, corpusKey, MAX_RARE_COUNT, MIN_CLUE_COUNT } from './guesser.ts';
import { learnLemmas } from './learn-lemmas.ts';
import { learnMapping } from './learn-mapping.ts';

/** A dictionary that has no more of a corpus's rare words is a list of terms. */
const TERM_LIST_SHARE = 0.1;

export interface MorphologyOptions {
  /** Every tag of the sentences, in the order that numbers them. */
  tags: string[];
  tagset: Tagset;
  lexicon?: Lexicon;
  /** One whose counts are added to. Its tags are the first. */
  earlier?: Analyser;
}

/** All that an `Analyser` and a `Lemmatiser` read. */
export function learnMorphology(sentences: readonly Sentence[], options: MorphologyOptions): Arrays {
  const { tags, tagset, lexicon, earlier } = options;
  const builderOf = (name: string): CountTableBuilder =>
    earlier ? new CountTableBuilder().addAll(new CountTable(name, earlier.read)) : new CountTableBuilder();
  const numbers = new Map(tags.map((tag, number) => [tag, number]));
  const written = new CountTableBuilder();
  for (const { tokens } of sentences)
    for (const { form, tag } of tokens) written.add(form, numbers.get(tag) as number);
  const keyed = [...written.rows].map(([form, counts]) => ({ form, counts, key: corpusKey(form) }));
  const forms = builderOf('forms');
  for (const { key, counts } of keyed) for (const [tag, count] of counts) forms.add(key, tag, count);

  const lexiconArrays = under('lexicon', lexicon?.arrays ?? {});
  const open = (mapping?: number[][]) =>
    lexicon && new Dictionary(readerOf(lexiconArrays), tagset, tags, mapping);
  const isForeign = lexicon && !earlier && !open()?.fitsCorpus();
  const mapping = isForeign ? learnMapping(sentences, numbers, lexicon) : earlier?.mapping;
  if (lexicon && mapping?.every(({ length }) => length === 0)) {
    const examples = `it has tags like ${quoted(lexicon.descriptions.at(0))}, and the corpus like ${quoted(tags[0])}`;
    throw new HalvecError(
      `the dictionary shares no tag and no word with the corpus: ${examples}. Check its language.`,
    );
  }
  const dictionary = open(mapping);
  const clues = builderOf('clues');
  const rare = keyed.filter(({ key, counts }) => totalOf(forms.rows.get(key) ?? counts) <= MAX_RARE_COUNT);
  let listedWords = 0;
  for (const { form, key, counts } of rare) {
    const listed = listedTags(dictionary?.lookUp(form) ?? []);
    if (listed.length > 0) listedWords++;
    for (const clue of cluesOf(form, key, listed))
      for (const [tag, count] of counts) clues.add(clue, tag, count);
  }
  const isTermList =
    earlier?.isTermList ?? (!!lexicon && !mapping && listedWords <= TERM_LIST_SHARE * rare.length);
  const hasLemmas =
    !!lexicon || !!earlier?.hasLemmas || sentences.some(({ tokens }) => tokens.some(({ lemma }) => lemma));
  const settings: MorphologySettings = {
    tags,
    tagset: tagset.definition,
    hasLexicon: !!lexicon,
    hasLemmas,
    hasStems: true,
    mapping,
    isTermList,
  };
  return {
    settings: new TextEncoder().encode(JSON.stringify(settings)),
    ...forms.store('forms'),
    ...clues.store('clues', (counts) => totalOf(counts) >= MIN_CLUE_COUNT),
    ...(hasLemmas
      ? learnLemmas(sentences, numbers, tagset, dictionary, earlier?.hasLemmas ? earlier : undefined)
      : {}),
    ...lexiconArrays,
  };
}
