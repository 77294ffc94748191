import { encodingsOf } from '../io/by-input.ts';
import type { Options } from '../options/index.ts';
import { checkIn, compareWord, type Movement, mostMoved, type WordComparison } from '../vectors/compare.ts';
import type { VectorTable } from '../vectors/table.ts';
import { withTable } from './lookups.ts';

export type Comparison = { words: WordComparison[] } | Movement;

/** Neighbours in two sets of vectors, which may differ in vocabulary and dimensions. */
export async function compare(options: Options<'compare'>): Promise<Comparison> {
  const { queries, k, top, among, onProgress, signal } = options;
  const nameOf = (side: 'before' | 'after'): string =>
    typeof options[side] === 'string' ? options[side] : side;
  const encodingOf = encodingsOf(options.encoding, [options.before, options.after]);
  const reading = (vectors: string | VectorTable) => ({ ...options, vectors, encoding: encodingOf(vectors) });
  return withTable(reading(options.before), (before) =>
    withTable<Comparison>(reading(options.after), (after) => {
      if (queries.length === 0) return mostMoved(before, after, { k, top, among, onProgress, signal });
      for (const query of queries) {
        checkIn(nameOf('before'), before, query);
        checkIn(nameOf('after'), after, query);
      }
      return { words: queries.map((word) => compareWord(before, after, word, { k })) };
    }),
  );
}
