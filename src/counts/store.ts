// The folder of one count: the vocabulary, each word's totals, and a LevelDB for each range of rows.
import { join } from 'node:path';
import { readContainer, writeContainer } from '../io/container-file.ts';
import type { Partition } from './partition.ts';

const TOTALS_FORMAT = { kind: 'row totals', version: 1 };

export interface CountStore {
  folder: string;
  words: number;
  partitions: Partition[];
}

export const vocabularyPath = (folder: string): string => join(folder, 'vocabulary');
export const totalsPath = (folder: string): string => join(folder, 'totals');

/** Two values a word: the sums of its row's left cells and of its right cells. */
export const writeTotals = (folder: string, parts: Float64Array[]): Promise<void> =>
  writeContainer(totalsPath(folder), TOTALS_FORMAT, {}, { totals: { type: 'f64', parts } });

/** The sums of the first `2 × words` columns. A word is left of others as often as others are right of it. */
export function readColumnSums(folder: string, words: number): Float64Array {
  const totals = readContainer(totalsPath(folder), TOTALS_FORMAT, (file) =>
    file.array('totals', 'f64', 0, 2 * words),
  );
  return totals.map((_, column) => totals[column ^ 1]);
}
