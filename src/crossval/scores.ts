import { join } from 'node:path';
import { digestOf } from '../io/checksum.ts';
import type { Runner } from '../jobs/job.ts';
import { checkpoint, runAll, type StageContext } from '../jobs/stage.ts';
import { accuracyOf, countMarks } from '../scoring/accuracy.ts';
import { compareSystems } from '../scoring/comparison.ts';
import combineJob from './combine.job.ts';
import { markFold, PREDICTIONS_FILE, pooled, writePredictions } from './predictions.ts';
import type { CrossvalScores } from './result.ts';
import type { Recipe } from './train.job.ts';
import type { Trials } from './trials.ts';

/** The choices of two items or more, the smaller first, each in the items' order. */
function combinationsOf(items: string[]): string[][] {
  let subsets: string[][] = [[]];
  for (const item of items.toReversed()) subsets = subsets.map((later) => [item, ...later]).concat(subsets);
  return subsets.filter(({ length }) => length > 1).sort((a, b) => a.length - b.length);
}

/** Scores the methods alone, and in every combination. */
export async function scoreTrials(
  context: StageContext,
  runner: Runner,
  recipes: Recipe[],
  { predictions, seconds }: Trials,
): Promise<CrossvalScores> {
  const { methods, folds } = predictions;
  const { novelty, sentenceLengths, rights } = pooled(folds);
  const own = { ...context, scratch: join(context.scratch, `combinations-${digestOf(recipes)}`) };
  const path = join(own.scratch, PREDICTIONS_FILE);
  await checkpoint(own, 'predictions', () => writePredictions(path, predictions));
  const tokens = rights[0].length;
  return {
    tokens,
    unknownTokens: countMarks(novelty.unknown),
    unlistedTokens: countMarks(novelty.unlisted),
    systems: methods.map((name, member) => ({
      name,
      ...accuracyOf(rights[member], novelty),
      tokens,
      folds: folds.map((fold) => countMarks(markFold(fold, fold.opinions[member])) / fold.unknown.length),
      trainingSeconds: seconds[member],
    })),
    comparison: compareSystems(rights, sentenceLengths),
    combinations: await runAll(
      { context: own, runner, stage: 'combining', unit: 'combinations' },
      combinationsOf(methods),
      () => 1,
      (members) => runner.run(combineJob, { path, members, seed: recipes[0].seed }),
    ),
  };
}
