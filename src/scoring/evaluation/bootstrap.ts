import { randomStream } from '../../kernels/random.ts';

/** Holds the true score with 95% confidence. */
export type Interval = [low: number, high: number];

/** A score less that of the first vectors, both taken on the items that both answered. */
export interface Difference {
  difference: number;
  interval: Interval | null;
  /** Two-sided, and paired. */
  p: number;
}

/** How far a score can be trusted. */
export interface Certainty {
  /** Null where too little was answered to tell. */
  interval: Interval | null;
  /** Present for all vectors but the first, where the two have answers in common. */
  versusFirst?: Difference;
}

/** A figure of a sample that holds each unit as many times as its weight says; NaN where it has none. */
export type Statistic = (weights: Uint32Array) => number;

const RESAMPLES = 1000;
const TAIL = 0.025;

export const onWholeSample = (units: number, statistic: Statistic): number =>
  statistic(new Uint32Array(units).fill(1));

/** The statistic of samples drawn from the units with replacement, in rising order. */
export function resample(units: number, statistic: Statistic, seed: number): Float64Array {
  if (units < 2) return new Float64Array();
  const random = randomStream(seed);
  const weights = new Uint32Array(units);
  const values = Float64Array.from({ length: RESAMPLES }, () => {
    weights.fill(0);
    for (let draw = 0; draw < units; draw++) weights[Math.floor(random() * units)]++;
    return statistic(weights);
  });
  return values.filter((value) => !Number.isNaN(value)).sort();
}

/** The percentile interval of resampled values. */
export function intervalOf(values: Float64Array): Interval | null {
  const cut = Math.floor(TAIL * values.length);
  return values.length > 0 ? [values[cut], values[values.length - 1 - cut]] : null;
}

/** Twice the share of resampled differences that reach the other side of zero. */
export function crossingChance(differences: Float64Array): number {
  const sides = [differences.filter((value) => value <= 0), differences.filter((value) => value >= 0)];
  return Math.min(1, (2 * (Math.min(sides[0].length, sides[1].length) + 1)) / (differences.length + 1));
}
