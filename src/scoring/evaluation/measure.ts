import type { Control } from '../../base/progress.ts';
import type { VectorTable } from '../../vectors/table.ts';
import type { Lookup } from './lookup.ts';

export interface MeasureOptions extends Control {
  seed: number;
  threads: number;
}

/** Scores tables on one set, one after another. Each later one is also compared with the first. */
export type Measure<Score> = (table: VectorTable, rowOf: Lookup) => Promise<Score>;

/** Only the first table's results are kept, so that no two tables need be in memory at once. */
export function measureOf<Results, Score>(
  examine: (table: VectorTable, rowOf: Lookup) => Results | Promise<Results>,
  score: (results: Results, first?: Results) => Score,
): Measure<Score> {
  let first: Results | undefined;
  return async (table, rowOf) => {
    const results = await examine(table, rowOf);
    const scored = score(results, first);
    first ??= results;
    return scored;
  };
}
