import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { numberedPath } from '../io/numbered-path.ts';
import { startStage } from '../io/progress.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import type { Runner } from '../jobs/job.ts';
import { cutRanges, type Range } from '../jobs/ranges.ts';
import type { StageContext } from '../jobs/stage.ts';
import { Heap } from '../kernels/heap.ts';
import { Projection, SLAB_WIDTH, type Slabs } from '../kernels/projection.ts';
import { type Axis, alongAxes, principalAxes, randomBasis } from './basis.ts';
import powerStep from './power-step.job.ts';
import type { ReductionSettings } from './reduction.ts';
import { readSlabs, writeSlabs } from './scratch-files.ts';
import { cellsIn, type Weights } from './weights.ts';

/** The axes are fitted to the rows of this many words; rarer rows are mostly noise. */
const HEAD_WORDS = 30_000;
export const SPARE_DIMENSIONS = 28;
const POWER_STEPS = 3;
/** Bands of rows are summed in order and depend on the counts alone, so no result depends on the threads. */
const BAND_CELLS = 4e6;
const MAX_BANDS = 64;
/** Bounds a job's memory at any number of dimensions. */
export const COLUMNS_A_JOB = 128;

/** `Hᵀ(H B)` has axes as long as the squares of H's singular values `s`, and vectors are scaled by `1 / √s`. */
const finalLength = ({ length }: Axis): number => length ** -0.25;

/** Writes to `basis` the matrix that turns a weighted row into its vector, and returns its number of columns. */
export async function fitBasis(
  weights: Weights,
  { dimensions, seed, basis }: ReductionSettings & { basis: string },
  runner: Runner,
  context: StageContext,
): Promise<number> {
  const headCells = cellsIn(weights, { start: 0, end: HEAD_WORDS });
  const bands = cutRanges(
    weights.cellCounts.subarray(0, HEAD_WORDS),
    Math.max(BAND_CELLS, headCells / MAX_BANDS),
  );
  const advance = startStage(context, 'fitting', 'bands', POWER_STEPS * bands.length);
  const heap = new Heap();
  const projection = new Projection(heap);

  async function multiplyTile({ band, columns }: { band: Range; columns: Range }, index: number) {
    const blocks = weights.blocks.filter(({ start, end }) => start < band.end && end > band.start);
    const path = numberedPath(join(context.scratch, 'products'), index);
    await runner.run(powerStep, { blocks, band, columns, basis, path });
    return { path, columns };
  }

  async function multiplyBasis(width: number): Promise<Slabs> {
    const sum = projection.zeros(weights.columns, width);
    const slabs = new Array(sum.width / SLAB_WIDTH).fill(SLAB_WIDTH);
    const groups = cutRanges(slabs, COLUMNS_A_JOB).map(({ start, end }) => ({
      start: start * SLAB_WIDTH,
      end: end * SLAB_WIDTH,
    }));
    const tiles = bands.flatMap((band) => groups.map((columns) => ({ band, columns })));
    for await (const { path, columns } of mapInOrder(tiles, 4 * runner.threads, multiplyTile)) {
      heap.scoped(() =>
        projection.add(sum.values.slice(columns.start * sum.height), readSlabs(heap, path).values),
      );
      await rm(path);
      advance(columns.end === sum.width ? 1 : 0);
    }
    return sum;
  }

  const release = heap.mark();
  let width = Math.min(weights.columns, dimensions + SPARE_DIMENSIONS);
  await writeSlabs(basis, randomBasis(projection, weights.columns, width, seed));
  for (let step = 1; step <= POWER_STEPS; step++) {
    release();
    const product = await multiplyBasis(width);
    const isLast = step === POWER_STEPS;
    const axes = principalAxes(projection, product).slice(0, isLast ? dimensions : undefined);
    await writeSlabs(basis, alongAxes(projection, product, axes, isLast ? finalLength : () => 1));
    width = axes.length;
  }
  return width;
}
