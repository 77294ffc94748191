// The reduction of "Mac-Morpho Revisited": a plain random projection of the counts, left and right together.
import { join } from 'node:path';
import { vocabularyPath } from '../counts/store.ts';
import { numberedPath } from '../io/numbered-path.ts';
import { runAll } from '../jobs/stage.ts';
import { randomStream } from '../kernels/random.ts';
import { unitVector } from '../vectors/rows.ts';
import projectPlainly from './plain.job.ts';
import type { Reducer } from './reduction.ts';
import { readVectorRows } from './scratch-files.ts';

/** Any rare word, and the padding before and after a sentence. */
const EXTRA_WORDS = ['*rare*', '*left*', '*right*'];

export const reducePlainly: Reducer = async ({ folder, partitions, words }, settings, context) => {
  const { seed } = settings;
  const dimensions = Math.min(settings.dimensions, words);
  const files = await context.withRunner((runner) =>
    runAll(
      { context, runner, stage: 'projecting', unit: 'parts' },
      partitions,
      () => 1,
      async (partition, index) => {
        const path = numberedPath(join(context.scratch, 'vectors'), index);
        await runner.run(projectPlainly, {
          partition,
          vocabulary: vocabularyPath(folder),
          words,
          dimensions,
          seed,
          path,
        });
        return path;
      },
    ),
  );
  function* readRows(): Generator<Float32Array> {
    yield* readVectorRows(files, dimensions);
    for (const index of EXTRA_WORDS.keys()) {
      const random = randomStream(seed, index);
      yield new Float32Array(unitVector(Float32Array.from({ length: dimensions }, () => random() - 0.5)));
    }
  }
  return { dimensions, extraWords: EXTRA_WORDS, readRows };
};
