import { placesByKey, sumOf } from '../../base/arrays.ts';
import { permutationTest } from '../significance.ts';
import { type Certainty, intervalOf, onWholeSample, resample } from './bootstrap.ts';

/** For each item of a set: 1 if it was answered right, 0 if wrong, or `UNANSWERED`. */
export type Answers = Int8Array;
export const UNANSWERED = -1;

/** Some items of a set, in groups whose errors go together. A group is resampled whole. */
export type Groups = number[][];

export interface Share extends Certainty {
  /** Of the items answered; null if there were none. */
  share: number | null;
  answered: number;
}

/** Groups the items that have a key. */
export const groupsBy = (keys: unknown[]): Groups => [...placesByKey(keys).values()];

/** The mean of a value over the items that count, with its interval and each group's sum. */
function meanOf(
  groups: Groups,
  counts: (item: number) => boolean,
  valueAt: (item: number) => number,
  seed: number,
) {
  const counted = groups.map((items) => items.filter(counts)).filter((items) => items.length > 0);
  const sizes = Int32Array.from(counted, (items) => items.length);
  const sums = Int32Array.from(counted, (items) => sumOf(items, valueAt));
  const mean = (weights: Uint32Array): number => {
    let [sum, size] = [0, 0];
    for (let group = 0; group < weights.length; group++) {
      sum += weights[group] * sums[group];
      size += weights[group] * sizes[group];
    }
    return sum / size;
  };
  const items = sumOf(counted, ({ length }) => length);
  const interval = intervalOf(resample(counted.length, mean, seed));
  return { mean: onWholeSample(counted.length, mean), interval, sums, items };
}

/** The share of right answers, and how it differs from that of the `first` vectors. */
export function shareRight(groups: Groups, seed: number, answers: Answers, first?: Answers): Share {
  const isAnswered = (item: number): boolean => answers[item] !== UNANSWERED;
  const { mean, interval, items } = meanOf(groups, isAnswered, (item) => answers[item], seed);
  const share = { share: items > 0 ? mean : null, answered: items, interval };
  if (!first) return share;
  const isShared = (item: number): boolean => isAnswered(item) && first[item] !== UNANSWERED;
  const lead = meanOf(groups, isShared, (item) => answers[item] - first[item], seed);
  if (lead.items === 0) return share;
  return {
    ...share,
    versusFirst: { difference: lead.mean, interval: lead.interval, p: permutationTest(lead.sums) },
  };
}
