import { quoted } from '../annotated/formats/format.ts';
import type { Lexicon } from '../annotated/lexicon/lexicon.ts';
import type { Sentence } from '../annotated/sentence.ts';
import type { Tagset } from '../annotated/tagset/tagset.ts';
import { HalvecError } from '../base/errors.ts';
import { type Arrays, readerOf, under } from '../base/named-arrays.ts';
import type { MorphologySettings } from './analyser.ts';
import { CountTableBuilder, totalOf } from './count-table.ts';
import { Dictionary, listedTags } from './dictionary.ts';
import { cluesOf, corpusKey, MAX_RARE_COUNT, MIN_CLUE_COUNT } from './guesser.ts';
import { learnLemmas } from './learn-lemmas.ts';
import { learnMapping } from './learn-mapping.ts';

export interface MorphologyOptions {
  /** Every tag of the sentences, in the order that numbers them. */
  tags: string[];
  tagset: Tagset;
  lexicon?: Lexicon;
}

/** All that an `Analyser` and a `Lemmatiser` read. */
export function learnMorphology(sentences: readonly Sentence[], options: MorphologyOptions): Arrays {
  const { tags, tagset, lexicon } = options;
  const numbers = new Map(tags.map((tag, number) => [tag, number]));
  const written = new CountTableBuilder();
  for (const { tokens } of sentences)
    for (const { form, tag } of tokens) written.add(form, numbers.get(tag) as number);
  const keyed = [...written.rows].map(([form, counts]) => ({ form, counts, key: corpusKey(form) }));
  const forms = new CountTableBuilder();
  for (const { key, counts } of keyed) for (const [tag, count] of counts) forms.add(key, tag, count);

  const lexiconArrays = under('lexicon', lexicon?.arrays ?? {});
  const open = (mapping?: number[][]) =>
    lexicon && new Dictionary(readerOf(lexiconArrays), tagset, tags, mapping);
  const mapping = lexicon && !open()?.fitsCorpus() ? learnMapping(sentences, numbers, lexicon) : undefined;
  if (lexicon && mapping?.every(({ length }) => length === 0)) {
    const examples = `it has tags like ${quoted(lexicon.descriptions.at(0))}, and the corpus like ${quoted(tags[0])}`;
    throw new HalvecError(
      `the dictionary shares no tag and no word with the corpus: ${examples}. Check its language.`,
    );
  }
  const dictionary = open(mapping);
  const clues = new CountTableBuilder();
  for (const { form, key, counts } of keyed) {
    if (totalOf(forms.rows.get(key) ?? counts) > MAX_RARE_COUNT) continue;
    for (const clue of cluesOf(form, key, listedTags(dictionary?.lookUp(form) ?? [])))
      for (const [tag, count] of counts) clues.add(clue, tag, count);
  }
  const hasLemmas = !!lexicon || sentences.some(({ tokens }) => tokens.some(({ lemma }) => lemma));
  const settings: MorphologySettings = {
    tags,
    tagset: tagset.definition,
    hasLexicon: !!lexicon,
    hasLemmas,
    hasStems: true,
    mapping,
  };
  return {
    settings: new TextEncoder().encode(JSON.stringify(settings)),
    ...forms.store('forms'),
    ...clues.store('clues', (counts) => totalOf(counts) >= MIN_CLUE_COUNT),
    ...(hasLemmas ? learnLemmas(sentences, numbers, tagset, dictionary) : {}),
    ...lexiconArrays,
  };
}
