// A random projection of the weighted counts, turned towards their principal axes by power iterations.
import { join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { vocabularyPath } from '../counts/store.ts';
import { readVocabulary } from '../counts/vocabulary.ts';
import { numberedPath } from '../io/numbered-path.ts';
import type { Runner } from '../jobs/job.ts';
import { rangeLength, shareOut } from '../jobs/ranges.ts';
import { MEGABYTE } from '../jobs/resources.ts';
import { runAll, type StageContext } from '../jobs/stage.ts';
import type { MemoryNeed } from '../jobs/workers.ts';
import { slabbedWidth } from '../kernels/projection.ts';
import { type Basis, COLUMNS_A_JOB, fitBasis, SPARE_DIMENSIONS } from './fit-basis.ts';
import project from './project.job.ts';
import { type Recipe, weightingFor } from './recipes.ts';
import type { Reducer } from './reduction.ts';
import { columnCount } from './row-weigher.ts';
import { readVectorRows } from './scratch-files.ts';
import { expectedStems, shareStems } from './stems.ts';
import { cellsIn, type Weights, weighCounts } from './weights.ts';

const CELLS_A_PROJECTION = 8e6;
/** A block of weighted rows, and its product with the basis. */
const BLOCK_BYTES = 16 * MEGABYTE;

function memoryFor(columns: number, stems: number, dimensions: number): MemoryNeed {
  const widestMatrix = Math.max(2 * COLUMNS_A_JOB, slabbedWidth(dimensions + SPARE_DIMENSIONS));
  return {
    bytes:
      Float32Array.BYTES_PER_ELEMENT * Math.max(columns * widestMatrix, stems * dimensions) + BLOCK_BYTES,
    cause: `${dimensions} dimensions`,
    remedy: 'lower `dim`',
  };
}

/** Returns the files of the words' vectors, in order. */
function projectRows(
  weights: Weights,
  basis: Basis,
  runner: Runner,
  context: StageContext,
): Promise<string[]> {
  const costs = weights.blocks.map((block) => cellsIn(weights, block) + rangeLength(block));
  return runAll(
    { context, runner, stage: 'projecting', unit: 'cells' },
    shareOut(costs, CELLS_A_PROJECTION, runner.threads),
    ({ start, end }) => sumOf(costs.slice(start, end), (cost) => cost),
    async ({ start, end }, index) => {
      const path = numberedPath(join(context.scratch, 'vectors'), index);
      const blocks = weights.blocks.slice(start, end);
      await runner.run(project, { blocks, basis: basis.path, dimensions: basis.width, path });
      return path;
    },
  );
}

export const weightedReducer =
  (recipe: Recipe): Reducer =>
  async (store, settings, context) => {
    const vocabulary = readVocabulary(vocabularyPath(store.folder));
    const { frequencies } = vocabulary;
    const weighting = weightingFor(frequencies, recipe);
    const stems = recipe.sharesStems ? expectedStems(store.words) : 0;
    const need = memoryFor(columnCount(store.words, weighting), stems, settings.dimensions);
    // A stage of its own, so that its threads can take LevelDB's buffers with them.
    const weights = await context.withRunner(
      (runner) => weighCounts(store, weighting, runner, context),
      need,
    );
    return context.withRunner(async (runner) => {
      const basis = await fitBasis(weights, frequencies, { ...settings, ...recipe }, runner, context);
      const files = await projectRows(weights, basis, runner, context);
      const dimensions = basis.width;
      const readRows = () => readVectorRows(files, dimensions);
      const rows = recipe.sharesStems ? shareStems(vocabulary, readRows, dimensions) : readRows();
      return { dimensions, extraWords: [], rows };
    }, need);
  };
