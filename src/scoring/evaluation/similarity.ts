import { cosine, unitVector } from '../../vectors/rows.ts';
import type { VectorTable } from '../../vectors/table.ts';
import {
  type Certainty,
  crossingChance,
  type Difference,
  intervalOf,
  onWholeSample,
  resample,
  type Statistic,
} from './bootstrap.ts';
import type { Lookup } from './lookup.ts';
import { type Measure, type MeasureOptions, measureOf } from './measure.ts';
import type { WordPair, WordPairs } from './sets.ts';

export interface SimilarityScore extends Certainty {
  /** Over the pairs answered; null if they are too few, or all alike, to rank. */
  spearman: number | null;
  /** The pairs whose two words both have a vector. */
  answered: number;
  total: number;
  /** The column that was read as the scores, where the file has several of numbers. */
  column?: string;
}

/** Each pair's cosine, or NaN if a word has no vector. */
type Cosines = number[];

/** Gives the values' ranks in a sample, less their mean; equal values share the mean of their ranks. */
function ranker(values: number[]): (weights: Uint32Array) => Float64Array {
  const order = Uint32Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
  const ranks = new Float64Array(values.length);
  return (weights) => {
    for (let start = 0, end = 0, below = 0; start < order.length; ) {
      let ties = 0;
      while (end < order.length && values[order[end]] === values[order[start]]) ties += weights[order[end++]];
      while (start < end) ranks[order[start++]] = below + (ties - order.length) / 2;
      below += ties;
    }
    return ranks;
  };
}

/** Spearman's correlation. The values are sorted once for all samples. */
export function rankCorrelation(first: number[], second: number[]): Statistic {
  const [rankFirst, rankSecond] = [ranker(first), ranker(second)];
  return (weights) => {
    const [x, y] = [rankFirst(weights), rankSecond(weights)];
    let [xy, xx, yy] = [0, 0, 0];
    for (let at = 0; at < weights.length; at++) {
      xy += weights[at] * x[at] * y[at];
      xx += weights[at] * x[at] * x[at];
      yy += weights[at] * y[at] * y[at];
    }
    return xy / Math.sqrt(xx * yy);
  };
}

function cosinesOf(table: VectorTable, rowOf: Lookup, pairs: WordPair[]): Cosines {
  return pairs.map(({ words }) => {
    // In one order, so that a pair listed both ways round ties with itself.
    const [first, second] = words.map(rowOf).sort((a, b) => a - b);
    if (first < 0) return Number.NaN;
    return first === second ? 1 : cosine(unitVector(table.vectorAt(first)), table.vectorAt(second));
  });
}

export function similarityMeasure(
  { pairs, column }: WordPairs,
  { seed }: MeasureOptions,
): Measure<SimilarityScore> {
  const answeredBy = (...systems: Cosines[]): number[] =>
    [...pairs.keys()].filter((pair) => systems.every((cosines) => !Number.isNaN(cosines[pair])));
  const correlation = (cosines: Cosines, chosen: number[]): Statistic =>
    rankCorrelation(
      chosen.map((pair) => pairs[pair].score),
      chosen.map((pair) => cosines[pair]),
    );

  function compare(cosines: Cosines, first: Cosines): Difference | undefined {
    const shared = answeredBy(cosines, first);
    const [own, other] = [correlation(cosines, shared), correlation(first, shared)];
    const lead: Statistic = (weights) => own(weights) - other(weights);
    const difference = onWholeSample(shared.length, lead);
    if (Number.isNaN(difference)) return undefined;
    const leads = resample(shared.length, lead, seed);
    return { difference, interval: intervalOf(leads), p: crossingChance(leads) };
  }

  return measureOf(
    (table, rowOf) => cosinesOf(table, rowOf, pairs),
    (cosines, first) => {
      const answered = answeredBy(cosines);
      const statistic = correlation(cosines, answered);
      const spearman = onWholeSample(answered.length, statistic);
      const versusFirst = first && compare(cosines, first);
      return {
        spearman: Number.isNaN(spearman) ? null : spearman,
        answered: answered.length,
        total: pairs.length,
        ...(column && { column }),
        interval: intervalOf(resample(answered.length, statistic, seed)),
        ...(versusFirst && { versusFirst }),
      };
    },
  );
}
