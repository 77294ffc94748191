// The weighted counts, projected on their principal axes.
import { join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { type CountStore, termsPath, vocabularyPath } from '../counts/store.ts';
import { readTerms } from '../counts/terms/terms.ts';
import { readVocabulary, type Vocabulary } from '../counts/vocabulary.ts';
import { numberedPath } from '../io/numbered-path.ts';
import type { Runner } from '../jobs/job.ts';
import { rangeLength, shareOut } from '../jobs/ranges.ts';
import { MEGABYTE } from '../jobs/resources.ts';
import { runAll, type StageContext } from '../jobs/stage.ts';
import type { MemoryNeed } from '../jobs/workers.ts';
import { slabbedWidth } from '../kernels/projection.ts';
import { type Basis, fitBasis } from './fit-basis.ts';
import { BLOCK_WIDTH } from './lanczos.ts';
import project from './project.job.ts';
import { type Recipe, recipeFor } from './recipes.ts';
import type { Reducer, Spellings, Vectors } from './reduction.ts';
import { columnCount } from './row-weigher.ts';
import { readVectorRows } from './scratch-files.ts';
import { stemSharing } from './stems.ts';
import { ngramSharing } from './subwords.ts';
import { cellsIn, type Weights, weighCounts } from './weights.ts';

const SHARINGS = { stems: stemSharing, 'n-grams': ngramSharing };
/** Reading a row again costs a third of using it, which is not worth much memory. */
const MAX_KEPT_BYTES = 64 * MEGABYTE;
const CELLS_A_PROJECTION = 8e6;
/** A block of weighted rows, and its product with the basis. */
const BLOCK_BYTES = 12 * MEGABYTE;

/** The widest matrix is the basis, or the vectors of what words share. */
function memoryFor(rows: number, axes: number, dimensions: number): MemoryNeed {
  return {
    bytes:
      Float32Array.BYTES_PER_ELEMENT * rows * slabbedWidth(Math.max(axes, 3 * BLOCK_WIDTH)) + BLOCK_BYTES,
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

function spellingsIn({ folder, words, terms }: CountStore, vocabulary: Vocabulary): Spellings {
  if (!terms) return { ...vocabulary, rows: words };
  const { names } = readTerms(termsPath(folder));
  const keys = Array.from(names, (name, row) => (row < terms.phraseRows ? ' ' : `${name.toLowerCase()} `));
  return {
    ...vocabulary,
    words: Buffer.concat([vocabulary.words, Buffer.from(keys.join(''))]),
    rows: words + keys.length,
  };
}

export const weightedReducer =
  (general: Recipe): Reducer =>
  async (store, { dimensions, seed }, context) => {
    const vocabulary = readVocabulary(vocabularyPath(store.folder));
    const recipe = recipeFor(vocabulary.frequencies, general);
    const sharing = recipe.shares && SHARINGS[recipe.shares];
    const axes = sharing?.axesFor(dimensions) ?? dimensions;
    const rows = Math.max(columnCount(store.words, recipe), sharing?.sharedRows(store.words) ?? 0);
    const need = memoryFor(rows, axes, dimensions);
    // A stage of its own, so that its threads can take LevelDB's buffers with them.
    const weights = await context.withRunner((runner) => weighCounts(store, recipe, runner, context), need);
    const projected = await context.withRunner(async (runner, memory): Promise<Vectors> => {
      const fitting = {
        context,
        runner,
        keptBytes: Math.min(MAX_KEPT_BYTES, memory - need.bytes - BLOCK_BYTES),
      };
      const basis = await fitBasis(weights, vocabulary, { ...recipe, dimensions: axes, seed }, fitting);
      const files = await projectRows(weights, basis, runner, context);
      return { dimensions: basis.width, readRows: () => readVectorRows(files, basis.width) };
    }, need);
    return {
      ...(sharing?.share(spellingsIn(store, vocabulary), projected, dimensions) ?? projected),
      extraWords: [],
    };
  };
