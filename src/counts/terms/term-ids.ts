import { readContainer, writeContainer } from '../../io/container-file.ts';
import { scratchFormat } from '../../io/scratch.ts';

const FORMAT = scratchFormat('term ids');

export const NO_ROW = 0xffffffff;

/** How to know the terms among tokens. The phrases have the first rows. */
export interface TermIds {
  /** Four words' ids a phrase. Breaks fill up a shorter one. */
  phrases: Uint32Array;
  /** The row that each id of a form or a word counts to. Empty if case is not kept. */
  rowOf: Uint32Array;
  /** The number of tokens in each term. */
  lengths: Uint8Array;
}

export const writeTermIds = (path: string, ids: TermIds): Promise<void> =>
  writeContainer(path, FORMAT, {}, { ...ids });

export const readTermIds = (path: string): TermIds =>
  readContainer(path, FORMAT, (file) => ({
    phrases: file.array('phrases', 'u32'),
    rowOf: file.array('rowOf', 'u32'),
    lengths: file.array('lengths', 'u8'),
  }));
