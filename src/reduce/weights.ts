import { join } from 'node:path';
import type { CountStore } from '../counts/store.ts';
import type { Runner } from '../jobs/job.ts';
import type { Range } from '../jobs/ranges.ts';
import { runAll, type StageContext } from '../jobs/stage.ts';
import type { WeightBlock } from './scratch-files.ts';
import weigh from './weigh.job.ts';

/** The most frequent words serve as contexts, on the left and on the right. */
const CONTEXTS = 10_000;

/** The weighted counts: a sparse matrix on disk, a row a word. */
export interface Weights {
  columns: number;
  blocks: WeightBlock[];
  /** By word. */
  cellCounts: Uint32Array;
}

export const columnCount = ({ words }: CountStore): number => 2 * Math.min(CONTEXTS, words);

export const cellsIn = ({ cellCounts }: Weights, { start, end }: Range): number =>
  cellCounts.subarray(start, end).reduce((sum, cells) => sum + cells, 0);

export async function weighCounts(
  store: CountStore,
  runner: Runner,
  context: StageContext,
): Promise<Weights> {
  const folder = join(context.scratch, 'weights');
  const columns = columnCount(store);
  const parts = await runAll(
    { context, runner, stage: 'weighing', unit: 'parts' },
    store.partitions,
    () => 1,
    (partition) => runner.run(weigh, { store: store.folder, partition, contexts: columns / 2, folder }),
  );
  const cellCounts = new Uint32Array(store.words);
  for (const [index, part] of parts.entries()) cellCounts.set(part.cellCounts, store.partitions[index].start);
  return { columns, blocks: parts.flatMap(({ blocks }) => blocks), cellCounts };
}
