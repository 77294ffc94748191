import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { startStage } from '../base/progress.ts';
import { numberedPath } from '../io/numbered-path.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import type { Runner } from '../jobs/job.ts';
import { type Range, shareOut } from '../jobs/ranges.ts';
import { checkpoint, type StageContext } from '../jobs/stage.ts';
import { Heap } from '../kernels/heap.ts';
import { Projection, type Slabs } from '../kernels/projection.ts';
import { type Axis, alongAxes, principalAxes, randomBasis } from './basis.ts';
import powerStep from './power-step.job.ts';
import type { Recipe } from './recipes.ts';
import type { ReductionSettings } from './reduction.ts';
import { readSlabs, writeSlabs } from './scratch-files.ts';
import { cellsIn, type Weights } from './weights.ts';

export const SPARE_DIMENSIONS = 28;
const POWER_STEPS = 3;
/** Bands of rows are summed in order and depend on the counts alone, so no result depends on the threads. */
const BAND_CELLS = 4e6;
const MAX_BANDS = 64;
/** Bounds a job's memory at any number of dimensions. */
export const COLUMNS_A_JOB = 128;

const columnGroups = (width: number): Range[] =>
  Array.from({ length: Math.ceil(width / COLUMNS_A_JOB) }, (_, group) => ({
    start: group * COLUMNS_A_JOB,
    end: Math.min(width, (group + 1) * COLUMNS_A_JOB),
  }));

/** An even number of equal bands, unless there is very little to do. */
function bandsOf(weights: Weights, headWords: number): Range[] {
  const cells = cellsIn(weights, { start: 0, end: headWords });
  const cellCounts = weights.cellCounts.subarray(0, headWords);
  return shareOut(cellCounts, Math.max(BAND_CELLS, cells / MAX_BANDS), cells > BAND_CELLS / 4 ? 2 : 1);
}

/** The frequencies to a power, scaled to a mean of 1 so that the vectors' lengths do not grow with the text. */
function emphasesOf(frequencies: Float64Array, power: number): Float32Array {
  const powers = frequencies.map((frequency) => frequency ** power);
  const mean = powers.reduce((sum, value) => sum + value) / powers.length;
  return Float32Array.from(powers, (value) => value / mean);
}

/** A matrix in a file. */
export interface Basis {
  path: string;
  width: number;
}

/** Finds the matrix that turns a weighted row into its vector. */
export async function fitBasis(
  weights: Weights,
  frequencies: Float64Array,
  { dimensions, seed, headWords, rowEmphasis, whitening }: ReductionSettings & Recipe,
  runner: Runner,
  context: StageContext,
): Promise<Basis> {
  const bands = bandsOf(weights, headWords);
  const emphases = emphasesOf(frequencies.subarray(0, headWords), rowEmphasis);
  // The axes of a power step's product are as long as the squares of the singular values.
  const finalLength = ({ length }: Axis): number => length ** (-whitening / 2);
  const advance = startStage(context, 'fitting', 'bands', POWER_STEPS * bands.length);
  const products = join(context.scratch, 'products');
  const heap = new Heap();
  const projection = new Projection(heap);
  const release = heap.mark();

  async function multiply(basis: Basis, step: number): Promise<Slabs> {
    const sum = projection.zeros(weights.columns, basis.width);
    const tiles = bands.flatMap((band) => columnGroups(sum.width).map((columns) => ({ band, columns })));
    const results = mapInOrder(tiles, 4 * runner.threads, ({ band, columns }, index) =>
      checkpoint(context, `product-${step}-${index}`, async () => {
        const blocks = weights.blocks.filter(({ start, end }) => start < band.end && end > band.start);
        const path = numberedPath(join(products, String(step)), index);
        await runner.run(powerStep, {
          blocks,
          band,
          emphases: emphases.slice(band.start, band.end),
          columns,
          basis: basis.path,
          path,
        });
        return { path, columns };
      }),
    );
    for await (const { path, columns } of results) {
      heap.scoped(() =>
        projection.add(sum.values.slice(columns.start * sum.height), readSlabs(heap, path).values),
      );
      advance(columns.end === sum.width ? 1 : 0);
    }
    return sum;
  }

  async function save(matrix: Slabs, width: number, step: number): Promise<Basis> {
    const path = join(context.scratch, `basis-${step}`);
    await writeSlabs(path, matrix);
    release();
    return { path, width };
  }

  async function refine(basis: Basis, step: number): Promise<Basis> {
    const product = await multiply(basis, step);
    const isLast = step === POWER_STEPS;
    const axes = principalAxes(projection, product).slice(0, isLast ? dimensions : undefined);
    return save(alongAxes(projection, product, axes, isLast ? finalLength : () => 1), axes.length, step);
  }

  const width = Math.min(weights.columns, dimensions + SPARE_DIMENSIONS);
  let basis = await save(randomBasis(projection, weights.columns, width, seed), width, 0);
  for (let step = 1; step <= POWER_STEPS; step++) {
    basis = await checkpoint(context, `basis-${step}`, () => refine(basis, step));
    await rm(join(products, String(step)), { recursive: true, force: true });
  }
  return basis;
}
