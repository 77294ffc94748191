import {
  checkIn,
  compareWord,
  type Movement,
  type MovementOptions,
  mostMoved,
  type WordComparison,
} from '../vectors/compare.ts';
import type { VectorTable } from '../vectors/table.ts';
import { encodingsOf } from './encodings.ts';
import type { ReadOptions } from './load-vectors.ts';
import { withTable } from './lookups.ts';

export interface CompareOptions extends ReadOptions, MovementOptions {
  before: string | VectorTable;
  after: string | VectorTable;
  /** The words to set side by side. Without any, the words that moved most are found. */
  queries?: readonly string[];
}

export type Comparison = { words: WordComparison[] } | Movement;

/** Neighbours in two sets of vectors, which may differ in vocabulary and dimensions. */
export async function compare(options: CompareOptions): Promise<Comparison> {
  const { queries = [] } = options;
  const nameOf = (side: 'before' | 'after'): string =>
    typeof options[side] === 'string' ? options[side] : side;
  const encodingOf = encodingsOf(options.encoding, [options.before, options.after]);
  const reading = (vectors: string | VectorTable) => ({ ...options, vectors, encoding: encodingOf(vectors) });
  return withTable(reading(options.before), (before) =>
    withTable<Comparison>(reading(options.after), (after) => {
      if (queries.length === 0) return mostMoved(before, after, options);
      for (const query of queries) {
        checkIn(nameOf('before'), before, query);
        checkIn(nameOf('after'), after, query);
      }
      return { words: queries.map((word) => compareWord(before, after, word, options)) };
    }),
  );
}
