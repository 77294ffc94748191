import { defineJob } from '../jobs/job.ts';
import { accuracyOf, countMarks } from '../scoring/accuracy.ts';
import { boundsOf } from '../scoring/comparison.ts';
import { pairedTest } from '../scoring/significance.ts';
import type { Opinion } from '../taggers/methods/ensemble/ballots.ts';
import { fitWeights, settleDisputes } from '../taggers/methods/ensemble/fitting.ts';
import { fitSelector, select } from '../taggers/methods/ensemble/selector.ts';
import { voteOn } from '../taggers/methods/ensemble/voting.ts';
import { joinMarks, markFold, pooled, readPredictions } from './predictions.ts';
import type { CombinationScore } from './result.ts';

const without = <Item>(items: Item[], place: number): Item[] => items.filter((_, index) => index !== place);

/** Scores one combination of methods. What decides a fold is fitted on the other folds alone. */
export default defineJob(
  'crossval/combine',
  ({ path, members, seed }: { path: string; members: string[]; seed: number }): CombinationScore => {
    const { tags, folds } = readPredictions(path, members);
    const { novelty, sentenceLengths, rights } = pooled(folds);
    const markAll = (decide: (fold: number) => Opinion) =>
      folds.map((fold, index) => markFold(fold, decide(index)));
    const vote = (fold: number) => voteOn(folds[fold].opinions, fitWeights(without(folds, fold)));
    const equal = members.map(() => 1);
    const cases = settleDisputes({ tags, parts: folds });
    const stack = (fold: number) =>
      select(fitSelector(without(cases, fold), seed), cases[fold].disputes, vote(fold));

    const counts = rights.map(countMarks);
    const best = counts.indexOf(Math.max(...counts));
    const scoreOf = (marks: Uint8Array[]) => ({
      ...accuracyOf(joinMarks(marks), novelty),
      folds: marks.map((right) => countMarks(right) / right.length),
      pAgainstBest: pairedTest(joinMarks(marks), rights[best], sentenceLengths),
    });
    const [weighted, stacked] = [markAll(vote), markAll(stack)];
    return {
      members,
      best: members[best],
      ...boundsOf(rights),
      simple: scoreOf(markAll((fold) => voteOn(folds[fold].opinions, equal))),
      weighted: scoreOf(weighted),
      stacked: {
        ...scoreOf(stacked),
        pAgainstWeighted: pairedTest(joinMarks(stacked), joinMarks(weighted), sentenceLengths),
      },
    };
  },
);
