import { join } from 'node:path';
import type { CountStore } from '../counts/store.ts';
import type { Runner } from '../jobs/job.ts';
import type { Range } from '../jobs/ranges.ts';
import { runAll, type StageContext } from '../jobs/stage.ts';
import type { Weighting } from './recipes.ts';
import { columnCount } from './row-weigher.ts';
import type { WeightBlock } from './scratch-files.ts';
import weigh from './weigh.job.ts';

/** The weighted counts: a sparse matrix on disk, a row a word. */
export interface Weights {
  columns: number;
  blocks: WeightBlock[];
  /** By row: the words, then the terms. */
  cellCounts: Uint32Array;
}

export const cellsIn = ({ cellCounts }: Weights, { start, end }: Range): number =>
  cellCounts.subarray(start, end).reduce((sum, cells) => sum + cells, 0);

export async function weighCounts(
  { partitions, ...store }: CountStore,
  weighting: Weighting,
  runner: Runner,
  context: StageContext,
): Promise<Weights> {
  const folder = join(context.scratch, 'weights');
  const columns = columnCount(store.words, weighting);
  const parts = await runAll(
    { context, runner, stage: 'scaling counts', unit: 'parts' },
    partitions,
    () => 1,
    (partition) => runner.run(weigh, { store, partition, weighting, folder }),
  );
  const cellCounts = new Uint32Array(partitions[partitions.length - 1].end);
  for (const [index, part] of parts.entries()) cellCounts.set(part.cellCounts, partitions[index].start);
  return { columns, blocks: parts.flatMap(({ blocks }) => blocks), cellCounts };
}
