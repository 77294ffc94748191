// The folder of one count: the vocabulary, each word's totals, and a LevelDB for each range of rows.

import { join } from 'node:path';
import { checkFile, fileChecksum } from '../io/checksum.ts';
import { readContainer, writeContainer } from '../io/container-file.ts';
import type { Abbreviations } from '../text/abbreviations.ts';
import type { Partition } from './partition.ts';
import { COUNTS_REMEDY } from './remedies.ts';

const TOTALS_FORMAT = { kind: 'row totals', version: 1, remedy: COUNTS_REMEDY };

export interface CountStore {
  folder: string;
  words: number;
  /** SHA-256 of the two files. */
  checksums: { vocabulary: string; totals: string };
  /** Of the words' rows, and then of the terms'. */
  partitions: Partition[];
  terms?: {
    /** Those that prove too rare have rows too. */
    phraseRows: number;
    /** How many phrases reach `minCount`. */
    phrases?: number;
    /** How many forms with capitals have rows. */
    forms?: number;
    checksum: string;
  };
}

export const vocabularyPath = (folder: string): string => join(folder, 'vocabulary');
export const termsPath = (folder: string): string => join(folder, 'terms');
const totalsPath = (folder: string): string => join(folder, 'totals');

export async function checksumsIn(folder: string): Promise<CountStore['checksums']> {
  return {
    vocabulary: await fileChecksum(vocabularyPath(folder)),
    totals: await fileChecksum(totalsPath(folder)),
  };
}

/** Checks that the files are this store's own. Those of 0.2.0 and earlier have no other check. */
export async function checkStoreFiles({ folder, checksums, terms }: CountStore): Promise<void> {
  await checkFile(vocabularyPath(folder), checksums.vocabulary, COUNTS_REMEDY);
  await checkFile(totalsPath(folder), checksums.totals, COUNTS_REMEDY);
  if (terms) await checkFile(termsPath(folder), terms.checksum, COUNTS_REMEDY);
}

/** Two values a word: the sums of its row's left cells and of its right cells. */
export const writeTotals = (
  folder: string,
  parts: Float64Array[],
  abbreviations: Abbreviations,
): Promise<void> =>
  writeContainer(totalsPath(folder), TOTALS_FORMAT, { abbreviations }, { totals: { type: 'f64', parts } });

/** The counts of 0.2.0 and earlier have none. */
export const readAbbreviations = (folder: string): Abbreviations | undefined =>
  readContainer<{ abbreviations?: Abbreviations }, Abbreviations | undefined>(
    totalsPath(folder),
    TOTALS_FORMAT,
    ({ header }) => header.meta.abbreviations,
  );

/** The sums of the first `2 × words` columns. A word is left of others as often as others are right of it. */
export function readColumnSums(folder: string, words: number): Float64Array {
  const totals = readContainer(totalsPath(folder), TOTALS_FORMAT, (file) =>
    file.array('totals', 'f64', 0, 2 * words),
  );
  return totals.map((_, column) => totals[column ^ 1]);
}
