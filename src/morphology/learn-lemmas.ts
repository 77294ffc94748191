import { numberIn } from '../annotated/lexicon/compile.ts';
import { cleanSpelling } from '../annotated/lexicon/spelling.ts';
import type { Reading, Sentence } from '../annotated/sentence.ts';
import type { Tagset } from '../annotated/tagset/tagset.ts';
import { type Arrays, under } from '../base/named-arrays.ts';
import { withoutAccents } from '../text/accents.ts';
import { storeWords } from '../vectors/word-list.ts';
import type { Analyser } from './analyser.ts';
import { CountTableBuilder } from './count-table.ts';
import type { Dictionary } from './dictionary.ts';
import {
  classKey,
  LEMMA_ENDING,
  lowersCase,
  MAX_LEMMA_SUFFIX,
  MIN_STEM,
  removedBy,
  ruleBetween,
  suffixKey,
} from './lemma-rules.ts';
import { SeenWords } from './seen-words.ts';

interface RuleExample {
  form: string;
  /** Its tag or its class. */
  group: string;
  rule: number;
}

/** Counts rules by ever longer suffixes, for as long as the words that share one disagree. */
function countSuffixes(examples: RuleExample[], table: CountTableBuilder): void {
  let open = examples;
  for (let length = 0; length <= MAX_LEMMA_SUFFIX; length++) {
    const keys = open.map(({ group, form }) => suffixKey(group, form, length));
    for (const [index, key] of keys.entries()) table.add(key, open[index].rule);
    open = open.filter(({ form }, index) => form.length > length && table.rows.get(keys[index])?.size !== 1);
  }
}

/** A form with a tag and a lemma, and how often it was seen so. */
interface SeenReading extends Reading {
  form: string;
  count: number;
}

/** Those of an earlier model and of the sentences, by lemma, so that lemmas are numbered as they are stored. */
function seenReadings(sentences: readonly Sentence[], earlier?: Analyser): SeenReading[] {
  const readings = new Map<string, SeenReading>();
  const add = (form: string, tag: string, lemma: string, count: number): void => {
    const key = `${cleanSpelling(lemma)}\0${form}\0${tag}`;
    const known = readings.get(key);
    if (known) known.count += count;
    else readings.set(key, { form: cleanSpelling(form), tag, lemma: cleanSpelling(lemma), count });
  };
  if (earlier) {
    const words = new SeenWords(earlier);
    for (const form of words.forms())
      for (const { tag, lemma, count } of words.readingsOf(form)) add(form, tag, lemma, count);
  }
  for (const { tokens } of sentences)
    for (const { form, tag, lemma } of tokens) if (lemma && form) add(form, tag, lemma, 1);
  return [...readings.keys()].sort().map((key) => readings.get(key) as SeenReading);
}

/** The rules that lead to more than one lemma. One that a word alone follows, as an abbreviation does, is no pattern. */
function patternsAmong(readings: (SeenReading & { rule: number })[]): Set<number> {
  const firstUsers = new Map<number, string>();
  const patterns = new Set<number>();
  for (const { rule, lemma } of readings) {
    if (!firstUsers.has(rule)) firstUsers.set(rule, lemma);
    else if (firstUsers.get(rule) !== lemma) patterns.add(rule);
  }
  return patterns;
}

/** The starts of a form that its lemma does not share, unless it is regular. */
function irregularStems(form: string, lemma: string, isPattern: boolean): string[] {
  const [own, plain] = [form, lemma].map((word) => withoutAccents(word.toLowerCase()));
  if (isPattern && plain.startsWith(own.slice(0, MIN_STEM))) return [];
  const starts = Array.from({ length: own.length - MIN_STEM + 1 }, (_, more) =>
    own.slice(0, MIN_STEM + more),
  );
  return starts.filter((start) => !plain.startsWith(start));
}

/** All that a `Lemmatiser` reads beside the dictionary. */
export function learnLemmas(
  sentences: readonly Sentence[],
  numbers: ReadonlyMap<string, number>,
  tagset: Tagset,
  dictionary?: Dictionary,
  earlier?: Analyser,
): Arrays {
  const [rules, lemmaNumbers] = [new Map<string, number>(), new Map<string, number>()];
  const readings = seenReadings(sentences, earlier).map((reading) => {
    const edit = ruleBetween(reading.form, reading.lemma);
    return { ...reading, edit, rule: numberIn(rules, edit) };
  });
  const patterns = patternsAmong(readings);
  const [words, lemmas, suffixes, endings, stems, lemmaEndings] = Array.from(
    { length: 6 },
    () => new CountTableBuilder(),
  );
  const examples: RuleExample[] = [];
  /** The words for which the dictionary does not give the corpus's lemma and no other. */
  const needed = new Set<string>();
  for (const { form, tag, lemma, count, edit, rule } of readings) {
    const name = tagset.classOf(tag);
    const lemmaNumber = numberIn(lemmaNumbers, lemma);
    words.add(form, rule * numbers.size + (numbers.get(tag) as number), count);
    lemmas.add(lemma, tagset.attributes[0].values.indexOf(name), count);
    lemmaEndings.add(classKey(name, lemma.slice(-LEMMA_ENDING)), 0);
    if (lowersCase(edit)) endings.add(classKey(name, removedBy(edit)), rule);
    for (const stem of irregularStems(form, lemma, patterns.has(rule)))
      stems.add(classKey(name, stem), lemmaNumber);
    const listed = dictionary?.lemmasOf(form, (other) => other === tag) ?? [];
    if (listed.length !== 1 || listed[0] !== lemma) needed.add(form);
    if (!patterns.has(rule)) continue;
    // Words that the dictionary lacks are the best guide to others that it lacks, but may be too few.
    if (listed.length === 0 && name !== tag) examples.push({ form, group: tag, rule });
    examples.push({ form, group: name, rule });
  }
  countSuffixes(examples, suffixes);
  return under('lemmas', {
    ...storeWords('rules', [...rules.keys()]),
    ...words.store('words', (_, form) => needed.has(form)),
    ...lemmas.store('known'),
    ...suffixes.store('suffixes'),
    ...endings.store('endings'),
    ...stems.store('stems'),
    ...lemmaEndings.store('lemmaEndings'),
  });
}
