// The costly half of a cross-validation: each method trained on each fold, with a checkpoint for each.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOf, sumOf, type TypedArray } from '../base/arrays.ts';
import { digestOf } from '../io/checksum.ts';
import { version } from '../io/package-info.ts';
import { writeValue } from '../io/value-file.ts';
import type { Runner } from '../jobs/job.ts';
import { checkpoint, runAll, type StageContext } from '../jobs/stage.ts';
import { writeVectorFile } from '../vectors/file.ts';
import type { VectorTable } from '../vectors/table.ts';
import { type Experiment, experimentPath } from './files.ts';
import type { Predictions } from './predictions.ts';
import prepareJob from './prepare.job.ts';
import trainJob, { type Recipe, type Trial } from './train.job.ts';

export interface Trials {
  predictions: Predictions;
  /** Each method's mean training time. */
  seconds: number[];
}

function checksumOf(arrays: TypedArray[]): string {
  const hash = createHash('sha256');
  for (const array of arrays) hash.update(bytesOf(array));
  return hash.digest('hex');
}

/** Names the scratch folder, so that only a run of the same experiment resumes from it. */
export function fingerprint({ sentences, lexicon, foldOf, ...settings }: Experiment): string {
  const corpus = sentences.map((sentence) => digestOf(sentence));
  return digestOf(version, settings, corpus, checksumOf([foldOf, ...Object.values(lexicon ?? {})]));
}

/** Puts vectors of any kind where every job can read them, and returns the file's name. */
export async function storeVectors(scratch: string, table: VectorTable): Promise<string> {
  const { words, dimensions, frequencies, unseen, text } = table;
  const rows = table.readRows();
  const name = `vectors-${digestOf(text, checksumOf([words.bytes, words.offsets, rows]))}`;
  if (!existsSync(join(scratch, name)))
    await writeVectorFile(join(scratch, name), {
      words,
      dimensions,
      frequencies,
      unseen,
      text,
      rows: [rows],
    });
  return name;
}

export async function runTrials(
  context: StageContext,
  runner: Runner,
  experiment: Experiment,
  recipes: Recipe[],
): Promise<Trials> {
  const { scratch } = context;
  await checkpoint(context, 'experiment', () => writeValue(experimentPath(scratch), experiment));
  const folds = [...new Set(experiment.foldOf)].sort((a, b) => a - b);
  const exams = await runAll(
    { context, runner, stage: 'preparing', unit: 'folds' },
    folds,
    () => 1,
    (fold) => runner.run(prepareJob, { scratch, fold }),
  );
  const trials: Trial[][] = [];
  for (const recipe of recipes) {
    // A method has checkpoints of its own, which serve any later run that includes it.
    const own = { ...context, scratch: join(scratch, `${recipe.method}-${digestOf(recipe)}`) };
    trials.push(
      await runAll(
        { context: own, runner, stage: recipe.method, unit: 'folds' },
        folds,
        () => 1,
        (fold) => runner.run(trainJob, { ...recipe, scratch, fold, forms: exams[fold].forms }),
      ),
    );
  }
  const shared = sumOf(exams, ({ seconds }) => seconds);
  return {
    predictions: {
      methods: recipes.map(({ method }) => method),
      tags: experiment.tags,
      folds: exams.map((exam, fold) => ({ ...exam, opinions: trials.map((own) => own[fold]) })),
    },
    seconds: trials.map((own) => (shared + sumOf(own, (trial) => trial.trainingSeconds)) / folds.length),
  };
}
