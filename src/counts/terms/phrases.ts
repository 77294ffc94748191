// The phrases that get rows: those that were found, or those of the user's list.
import type { Heap } from '../../kernels/heap.ts';
import { casedKey } from '../../text/cased-key.ts';
import { keyOf } from '../../text/key.ts';
import type { TextSettings } from '../../text/settings.ts';
import { createTokenizer } from '../../text/tokenizer.ts';
import type { Vocabulary } from '../vocabulary.ts';
import { LONGEST_PHRASE } from './candidates.ts';
import { type Forms, idsIn, KIND } from './forms.ts';

const ROOM_FOR_PHRASES = 10_000;

export interface Phrase {
  name: string;
  /** Words' ids. */
  ids: number[];
  /** How often it was found whole and so written. */
  found?: number;
}

/** Phrases are counted whatever their case, so of those with the same words only the first is kept. */
function distinct(phrases: Phrase[]): Phrase[] {
  const seen = new Set<string>();
  return phrases.filter(({ ids }) => seen.size < seen.add(ids.join()).size);
}

/** Each phrase that the jobs chose, as its count and then its ids. */
function* unpack(chosen: Float64Array[]): Generator<number[]> {
  for (const values of chosen) {
    for (let at = 0; at < values.length; at += 2 + values[at + 1])
      yield [values[at], ...values.subarray(at + 2, at + 2 + values[at + 1])];
  }
}

/** Ties go by the ids, since the order in which phrases were met depends on that of the texts. */
function byFallingCount(first: number[], second: number[]): number {
  let order = second[0] - first[0] || first.length - second.length;
  for (let at = 1; order === 0 && at < first.length; at++) order = first[at] - second[at];
  return order;
}

/** The most frequent come first. There are no more than `words`, unless those are very few. */
export function foundPhrases(
  chosen: Float64Array[],
  { wordOf, kinds }: Forms,
  spell: (id: number) => string,
  text: TextSettings,
  words: number,
): Phrase[] {
  const tokenize = createTokenizer({ ...text, tokenized: false });
  /** Such as `fazê lo`, which was written as one word. */
  const hasClitic = (ids: number[]): boolean =>
    ids.length === 2 &&
    kinds[ids[0]] < KIND.capital &&
    ['-', ''].some((joint) => tokenize(ids.map(spell).join(joint))[1]?.key === spell(ids[1]));
  const phrases = [...unpack(chosen)]
    .sort(byFallingCount)
    .filter(([, ...ids]) => !hasClitic(ids))
    .map(([found, ...written]) => {
      const ids = written.map((id) => wordOf[id]);
      return { name: (text.cased ? written : ids).map(spell).join(' '), ids, found };
    });
  return distinct(phrases).slice(0, Math.max(words, ROOM_FOR_PHRASES));
}

/** Those of two to four words that are all in the vocabulary. Each is named as it is written in the list. */
export function listedPhrases(
  heap: Heap,
  list: string[],
  vocabulary: Vocabulary,
  text: TextSettings,
): Phrase[] {
  const tokenize = createTokenizer(text);
  const keys = list.map((phrase) => tokenize(phrase).map(({ key }) => key));
  const all = idsIn(heap, vocabulary, Buffer.from(keys.flat().join(' ')));
  let next = 0;
  const phrases = list.map((phrase, index) => {
    const key = keyOf(phrase, text);
    const ids = all.slice(next, next + keys[index].length);
    next += ids.length;
    return { name: text.cased ? casedKey(phrase, key) : key, ids };
  });
  const words = vocabulary.frequencies.length;
  return distinct(
    phrases.filter(
      ({ ids }) => ids.length > 1 && ids.length <= LONGEST_PHRASE && ids.every((id) => id < words),
    ),
  );
}
