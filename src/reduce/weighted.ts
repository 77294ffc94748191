// The default reduction: a random projection of the weighted counts, turned towards their principal axes by
// power iterations. docs/method.md gives the formulas.
import { join } from 'node:path';
import { numberedPath } from '../io/numbered-path.ts';
import { rangeLength, shareOut, sumOf } from '../jobs/ranges.ts';
import { MEGABYTE } from '../jobs/resources.ts';
import { runAll } from '../jobs/stage.ts';
import { slabbedWidth } from '../kernels/projection.ts';
import { COLUMNS_A_JOB, fitBasis, SPARE_DIMENSIONS } from './fit-basis.ts';
import project from './project.job.ts';
import type { Reducer } from './reduction.ts';
import { readVectorRows } from './scratch-files.ts';
import { cellsIn, columnCount, weighCounts } from './weights.ts';

const CELLS_A_PROJECTION = 8e6;
/** A block of weighted rows, and its product with the basis. */
const BLOCK_BYTES = 16 * MEGABYTE;

export const reduceWeighted: Reducer = async (store, settings, context) => {
  const widestMatrix = Math.max(2 * COLUMNS_A_JOB, slabbedWidth(settings.dimensions + SPARE_DIMENSIONS));
  const need = {
    bytes: Float32Array.BYTES_PER_ELEMENT * columnCount(store) * widestMatrix + BLOCK_BYTES,
    cause: `${settings.dimensions} dimensions`,
    remedy: 'lower --dim',
  };
  // Threads of its own, which take LevelDB's buffers with them when they end.
  const weights = await context.withRunner((runner) => weighCounts(store, runner, context), need);
  return context.withRunner(async (runner) => {
    const { path: basis, width: dimensions } = await fitBasis(weights, settings, runner, context);
    const costs = weights.blocks.map((block) => cellsIn(weights, block) + rangeLength(block));
    const files = await runAll(
      { context, runner, stage: 'projecting', unit: 'cells' },
      shareOut(costs, CELLS_A_PROJECTION, runner.threads),
      ({ start, end }) => sumOf(costs.slice(start, end), (cost) => cost),
      async ({ start, end }, index) => {
        const path = numberedPath(join(context.scratch, 'vectors'), index);
        await runner.run(project, { blocks: weights.blocks.slice(start, end), basis, dimensions, path });
        return path;
      },
    );
    return { dimensions, extraWords: [], rows: readVectorRows(files, dimensions) };
  }, need);
};
