import { keyOf } from '../../../text/key.ts';
import { PADDING_WORDS } from '../../../vectors/table.ts';
import type { Word } from '../../features/word.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import type { Architecture } from './method.ts';
import { findWord } from './spellings.ts';

export interface Vocabulary {
  /** The keys that have a row in the model, roughly by falling frequency. */
  keys: string[];
  /** For each, its row of the given vectors, or -1. */
  vectorRows: Int32Array;
  /** For each of the corpus's forms, its place in `keys`, or -1. */
  places: Int32Array;
}

/** The row of each key. Of words that another tool kept apart, such as Casa and casa, the first is taken. */
function vectorRowsByKey({ vectors, text }: TrainingSetup): Map<string, number> {
  const rows = new Map<string, number>();
  for (const [row, word] of [...(vectors?.words ?? [])].entries()) {
    const key = keyOf(word, text);
    if (!rows.has(key) && !PADDING_WORDS.includes(key)) rows.set(key, row);
  }
  return rows;
}

/** Takes from two rankings in turn, so that any opening of the result has the best of both. */
function interleave(first: string[], second: string[]): string[] {
  const merged = new Set<string>();
  for (let rank = 0; rank < Math.max(first.length, second.length); rank++) {
    if (rank < first.length) merged.add(first[rank]);
    if (rank < second.length) merged.add(second[rank]);
  }
  return [...merged];
}

export function chooseVocabulary(
  setup: TrainingSetup,
  words: readonly Word[],
  mode: Architecture['words'],
): Vocabulary {
  const { examples, text, vectors, maxWords } = setup;
  const counts = new Map<string, number>();
  for (const [form, { key }] of words.entries())
    counts.set(key, (counts.get(key) ?? 0) + examples.counts[form]);
  const byKey = vectorRowsByKey(setup);
  const isMapped = mode === 'mapped';
  // With no vectors to set the paper's vocabulary, words seen once are left to train the row of rare words.
  const own = [...counts].filter(([, count]) => isMapped || (!vectors && count > 1));
  const ranked = own.sort((a, b) => b[1] - a[1]).map(([key]) => key);
  const keys = interleave(ranked, [...byKey.keys()]).slice(0, maxWords);
  const places = new Map(keys.map((key, place) => [key, place]));
  const find = (key: string, among: Map<string, number>): number =>
    findWord(key, (word) => among.get(word) ?? -1, text.language, isMapped);
  return {
    keys,
    vectorRows: Int32Array.from(keys, (key) => find(key, byKey)),
    places: Int32Array.from(words, ({ key }) => find(key, places)),
  };
}
