import { HalvecError } from '../io/errors.ts';
import {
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

/** Says which of the two tables lacks a word. */
function checkQueries(table: VectorTable, queries: readonly string[], name: string): void {
  try {
    for (const query of queries) table.check(query);
  } catch (error) {
    if (error instanceof HalvecError) error.message = `${name}: ${error.message}`;
    throw error;
  }
}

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
      checkQueries(before, queries, nameOf('before'));
      checkQueries(after, queries, nameOf('after'));
      return { words: queries.map((word) => compareWord(before, after, word, options)) };
    }),
  );
}
