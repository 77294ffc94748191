import { cleanSpelling } from '../annotated/lexicon/spelling.ts';
import type { Sentence } from '../annotated/sentence.ts';
import type { Tagset } from '../annotated/tagset/tagset.ts';
import { type Arrays, under } from '../base/named-arrays.ts';
import { withoutAccents } from '../text/accents.ts';
import { storeWords } from '../vectors/word-list.ts';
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

/** All that a `Lemmatiser` reads beside the dictionary. */
export function learnLemmas(
  sentences: readonly Sentence[],
  numbers: ReadonlyMap<string, number>,
  tagset: Tagset,
  dictionary?: Dictionary,
): Arrays {
  const readings = new Map<string, { form: string; tag: string; lemma: string; count: number }>();
  for (const { tokens } of sentences) {
    for (const { form, tag, lemma } of tokens) {
      if (!lemma || !form) continue;
      const key = `${form}\t${tag}\t${lemma}`;
      const known = readings.get(key);
      if (known) known.count++;
      else readings.set(key, { form: cleanSpelling(form), tag, lemma: cleanSpelling(lemma), count: 1 });
    }
  }
  const rules = new Map<string, number>();
  const [words, lemmas, suffixes] = [
    new CountTableBuilder(),
    new CountTableBuilder(),
    new CountTableBuilder(),
  ];
  const [endings, stems, lemmaEndings] = [
    new CountTableBuilder(),
    new CountTableBuilder(),
    new CountTableBuilder(),
  ];
  const examples: RuleExample[] = [];
  const firstUsers = new Map<number, string>();
  const patterns = new Set<number>();
  /** The words for which the dictionary does not give the corpus's lemma and no other. */
  const needed = new Set<string>();
  for (const { form, tag, lemma, count } of readings.values()) {
    const text = ruleBetween(form, lemma);
    const rule = rules.get(text) ?? rules.set(text, rules.size).size - 1;
    if (!firstUsers.has(rule)) firstUsers.set(rule, lemma);
    else if (firstUsers.get(rule) !== lemma) patterns.add(rule);
    const name = tagset.classOf(tag);
    words.add(form, rule * numbers.size + (numbers.get(tag) as number), count);
    lemmaEndings.add(classKey(name, lemma.slice(-LEMMA_ENDING)), 0);
    lemmas.add(lemma, tagset.attributes[0].values.indexOf(name), count);
    if (lowersCase(text)) endings.add(classKey(name, removedBy(text)), rule);
    const listed = dictionary?.lemmasOf(form, (other) => other === tag) ?? [];
    if (listed.length !== 1 || listed[0] !== lemma) needed.add(form);
    // Words that the dictionary lacks are the best guide to others that it lacks, but may be too few.
    if (listed.length === 0 && name !== tag) examples.push({ form, group: tag, rule });
    examples.push({ form, group: name, rule });
  }
  const lemmaNumbers = new Map([...lemmas.rows.keys()].map((lemma, number) => [lemma, number]));
  for (const { form, tag, lemma } of readings.values()) {
    const [lower, plain] = [form, lemma].map((word) => withoutAccents(word.toLowerCase()));
    const name = tagset.classOf(tag);
    if (
      patterns.has(rules.get(ruleBetween(form, lemma)) as number) &&
      plain.startsWith(lower.slice(0, MIN_STEM))
    )
      continue;
    for (let length = MIN_STEM; length <= lower.length; length++)
      if (!plain.startsWith(lower.slice(0, length)))
        stems.add(classKey(name, lower.slice(0, length)), lemmaNumbers.get(lemma) as number);
  }
  // A rule that one word alone follows, such as an abbreviation's, is no pattern.
  countSuffixes(
    examples.filter(({ rule }) => patterns.has(rule)),
    suffixes,
  );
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
