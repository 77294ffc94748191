import { HalvecError } from '../base/errors.ts';
import { encodingsOf } from '../io/by-input.ts';
import type { Options } from '../options/index.ts';
import { countedChange } from '../space/change.ts';
import type { Explainer } from '../space/explain.ts';
import {
  type CountedChange,
  checkIn,
  compareWord,
  differInCase,
  findMoved,
  type Movement,
  type WordComparison,
} from '../vectors/compare.ts';
import { searchOnThreads } from '../vectors/search-threads.ts';
import { paddingRowsOf, type VectorTable } from '../vectors/table.ts';
import { findExplainer } from './explain.ts';
import { withTable } from './lookups.ts';

export type Comparison = { words: WordComparison[] } | Movement;

interface Side {
  table: VectorTable;
  /** Or the reason why there is none. */
  explainer?: Explainer | HalvecError;
}

const sideOf = async (vectors: string | VectorTable, table: VectorTable): Promise<Side> => ({
  table,
  explainer: typeof vectors === 'string' ? await findExplainer(vectors) : undefined,
});

function countedSpace({ table, explainer }: Side, ignoresCase: boolean) {
  if (!explainer || explainer instanceof HalvecError || !explainer.hasCounts) return undefined;
  const read = (words: string[]) =>
    explainer.readRows(
      words.map((word) => table.entry(word).word),
      ignoresCase,
    );
  return { read, window: explainer.window, text: explainer.text };
}

/** Nothing unless both are spaces, and of different text: two reductions of one text differ only in their vectors. */
export function changeBetween(before: Side, after: Side): CountedChange | undefined {
  const [earlier, later] = [before, after].map((side) =>
    countedSpace(side, differInCase(before.table, after.table)),
  );
  return earlier && later && earlier.text !== later.text ? countedChange(earlier, later) : undefined;
}

/** Neighbours in two sets of vectors, which may differ in vocabulary and dimensions. */
export async function compare(options: Options<'compare'>): Promise<Comparison> {
  const { queries, k, top, among, onProgress, signal } = options;
  const nameOf = (side: 'before' | 'after'): string =>
    typeof options[side] === 'string' ? options[side] : side;
  const encodingOf = encodingsOf(options.encoding, [options.before, options.after]);
  const reading = (vectors: string | VectorTable) => ({ ...options, vectors, encoding: encodingOf(vectors) });
  return withTable(reading(options.before), (before) =>
    withTable<Comparison>(reading(options.after), async (after) => {
      const counted = changeBetween(await sideOf(options.before, before), await sideOf(options.after, after));
      if (queries.length === 0)
        return findMoved(
          before,
          after,
          { k, top, among, onProgress, signal },
          counted,
          searchOnThreads(options.threads),
        );
      for (const query of queries) {
        checkIn(nameOf('before'), before, query);
        checkIn(nameOf('after'), after, query);
      }
      const isWord = (table: VectorTable, query: string) =>
        table.has(query) && !paddingRowsOf(table).includes(table.indexOf(query));
      const words = queries.filter((query) => isWord(before, query) && isWord(after, query));
      const contexts = await counted?.contexts(words);
      return {
        words: queries.map((word) => ({
          ...compareWord(before, after, word, { k }),
          ...contexts?.[words.indexOf(word)],
        })),
      };
    }),
  );
}
