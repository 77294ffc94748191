// The default reduction: a random projection of the weighted counts, turned towards their principal axes by
// power iterations. docs/method.md gives the formulas.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CountStore } from '../counts/store.ts';
import { numberedPath } from '../io/numbered-path.ts';
import { startStage } from '../io/progress.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import type { Runner } from '../jobs/job.ts';
import { cutRanges, type Range, rangeLength, shareOut, sumOf } from '../jobs/ranges.ts';
import { MEGABYTE } from '../jobs/resources.ts';
import { runAll, type StageContext } from '../jobs/stage.ts';
import { Heap } from '../kernels/heap.ts';
import { Projection, slabbedWidth } from '../kernels/projection.ts';
import { alongAxes, principalAxes, randomBasis } from './basis.ts';
import powerStep from './power-step.job.ts';
import project from './project.job.ts';
import type { Reducer } from './reduction.ts';
import { readSlabs, readVectorRows, type WeightBlock, writeSlabs } from './scratch-files.ts';
import weigh from './weigh.job.ts';

/** The most frequent words serve as contexts, on the left and on the right. */
const CONTEXTS = 10_000;
/** The axes are fitted to the rows of this many words; rarer rows are mostly noise. */
const HEAD_WORDS = 30_000;
const SPARE_DIMENSIONS = 28;
const POWER_STEPS = 3;
/** Bands are summed in order and depend on the counts alone, so no result depends on the threads. */
const BAND_CELLS = 4e6;
const MAX_BANDS = 64;
const CELLS_A_PROJECTION = 8e6;

interface Weights {
  blocks: WeightBlock[];
  /** By word. */
  cellCounts: Uint32Array;
}

interface Reducing {
  context: StageContext;
  runner: Runner;
  /** The number of columns. */
  height: number;
}

async function weighCounts(store: CountStore, { context, runner, height }: Reducing): Promise<Weights> {
  const folder = join(context.scratch, 'weights');
  const cellCounts = new Uint32Array(store.words);
  const blocks = await runAll(
    { control: context, runner, stage: 'weighing', unit: 'parts' },
    store.partitions,
    () => 1,
    async (partition) => {
      const weighed = await runner.run(weigh, {
        store: store.folder,
        partition,
        contexts: height / 2,
        folder,
      });
      cellCounts.set(weighed.cellCounts, partition.start);
      return weighed.blocks;
    },
  );
  return { blocks: blocks.flat(), cellCounts };
}

const cellsIn = ({ cellCounts }: Weights, { start, end }: Range): number =>
  cellCounts.subarray(start, end).reduce((sum, cells) => sum + cells, 0);

/** Writes the matrix that turns a weighted row into its vector, and returns how many columns it has. */
async function fitBasis(
  weights: Weights,
  { dimensions, seed, basis }: { dimensions: number; seed: number; basis: string },
  { context, runner, height }: Reducing,
): Promise<number> {
  const headCells = cellsIn(weights, { start: 0, end: HEAD_WORDS });
  const bands = cutRanges(
    weights.cellCounts.subarray(0, HEAD_WORDS),
    Math.max(BAND_CELLS, headCells / MAX_BANDS),
  );
  const advance = startStage(context, 'fitting', 'cells', POWER_STEPS * headCells);
  const multiplyBand = async (band: Range, index: number): Promise<string> => {
    const blocks = weights.blocks.filter(({ start, end }) => start < band.end && end > band.start);
    const path = numberedPath(join(context.scratch, 'products'), index);
    await runner.run(powerStep, { blocks, band, basis, path });
    advance(cellsIn(weights, band));
    return path;
  };
  const heap = new Heap();
  const projection = new Projection(heap);
  const release = heap.mark();
  let width = Math.min(height, dimensions + SPARE_DIMENSIONS);
  await writeSlabs(basis, randomBasis(projection, height, width, seed));
  for (let step = 1; step <= POWER_STEPS && width > 0; step++) {
    release();
    const sum = projection.zeros(height, width);
    for await (const path of mapInOrder(bands, bands.length, multiplyBand)) {
      heap.scoped(() => projection.add(sum.values, readSlabs(heap, path).values));
      await rm(path);
    }
    const isLast = step === POWER_STEPS;
    const axes = principalAxes(projection, sum).slice(0, isLast ? dimensions : undefined);
    // An axis of HᵀH B is as long as H's singular value s squared, and vectors are scaled by 1 / √s.
    await writeSlabs(
      basis,
      alongAxes(projection, sum, axes, ({ length }) => (isLast ? length ** -0.25 : 1)),
    );
    width = axes.length;
  }
  return width;
}

export const reduceWeighted: Reducer = (store, settings, context) => {
  const height = 2 * Math.min(CONTEXTS, store.words);
  const matrixBytes = 4 * height * slabbedWidth(settings.dimensions + SPARE_DIMENSIONS);
  const need = {
    bytes: 2 * matrixBytes + 16 * MEGABYTE,
    cause: `${settings.dimensions} dimensions`,
    remedy: 'lower --dim',
  };
  return context.withRunner(async (runner) => {
    const reducing = { context, runner, height };
    const weights = await weighCounts(store, reducing);
    const basis = join(context.scratch, 'basis');
    const dimensions = await fitBasis(weights, { ...settings, basis }, reducing);
    const costs = weights.blocks.map((block) => cellsIn(weights, block) + rangeLength(block));
    const files = await runAll(
      { control: context, runner, stage: 'projecting', unit: 'cells' },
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
