import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { startStage } from '../base/progress.ts';
import type { Vocabulary } from '../counts/vocabulary.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import type { Runner } from '../jobs/job.ts';
import { type Range, shareOut } from '../jobs/ranges.ts';
import { checkpoint, type StageContext } from '../jobs/stage.ts';
import { Heap } from '../kernels/heap.ts';
import { Projection, type Slabs } from '../kernels/projection.ts';
import { BLOCK_WIDTH, Lanczos, stepsFor } from './lanczos.ts';
import product from './product.job.ts';
import type { Recipe } from './recipes.ts';
import type { ReductionSettings } from './reduction.ts';
import { orientation } from './rotation.ts';
import { writeSlabs } from './scratch-files.ts';
import { cellsIn, type Weights } from './weights.ts';
import { wordKeys } from './word-keys.ts';

/** Bands of rows are summed in order and depend on the counts alone, so no result depends on the threads. */
const BAND_CELLS = 4e6;
const MAX_BANDS = 64;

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

export interface Fitting {
  context: StageContext;
  runner: Runner;
  /** What a thread may spend on keeping weighted rows. */
  keptBytes: number;
}

/** Finds the matrix that turns any weighted row into its vector. Only the rows of the head words shape it. */
export async function fitBasis(
  weights: Weights,
  { words, frequencies }: Vocabulary,
  { dimensions, seed, contexts, headWords, rowEmphasis, whitening }: ReductionSettings & Recipe,
  { context, runner, keptBytes }: Fitting,
): Promise<Basis> {
  const bands = bandsOf(weights, headWords);
  const emphases = emphasesOf(frequencies.subarray(0, headWords), rowEmphasis);
  const advance = startStage(context, 'fitting', 'steps', stepsFor(dimensions, weights.columns));
  const heap = new Heap();
  const projection = new Projection(heap);
  const run = randomUUID();

  async function multiply(matrix: string): Promise<Slabs> {
    const parts = mapInOrder(bands, 2 * runner.threads, (band) => {
      const blocks = weights.blocks.filter(({ start, end }) => start < band.end && end > band.start);
      const own = emphases.slice(band.start, band.end);
      return runner.run(product, { blocks, band, emphases: own, matrix, keptBytes, run });
    });
    const sum = projection.zeros(weights.columns, BLOCK_WIDTH);
    for await (const part of parts)
      heap.scoped(() => projection.add(sum, { ...sum, values: heap.copy(part) }));
    return sum;
  }

  return checkpoint(context, 'basis', async () => {
    const sides = weights.columns / contexts;
    const keys = wordKeys(words, contexts, sides);
    const lanczos = new Lanczos(projection, { keys, seed, multiply }, context);
    const { values, vectors } = await lanczos.solve(dimensions, () => advance(1));
    // The eigenvalues are the squares of the singular values.
    const scales = values.map((value) => value ** (-whitening / 2));
    const ofColumns = Float64Array.from(keys, (_, column) => frequencies[Math.floor(column / sides)]);
    projection.mixInPlace(
      vectors,
      orientation(projection, vectors, scales, { keys, frequencies: ofColumns }),
    );
    const path = join(context.scratch, 'basis');
    await writeSlabs(path, vectors);
    return { path, width: values.length };
  });
}
