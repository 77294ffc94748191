import { BLOCK, codePlace } from '../../kernels/overlap.ts';
import type { Instances } from './instances.ts';

/** In units of distance. */
const FIRST_WEIGHT = 5;
const MAX_WEIGHT = 100;
const RATE = 1.2;
/** The instances tried for the weights that all groups start from, and at most for one group's own. */
const SHARED_TRIALS = 8000;
const GROUP_TRIALS = 3000;

/**
 * Weighs each feature in each group so that an instance's neighbours, itself left out, vote for its label:
 * neighbourhood components analysis (Goldberger and others, 2004) on the overlap metric.
 */
export async function weighFeatures(
  instances: Instances,
  codes: Uint8Array,
  random: () => number,
  pause: () => Promise<void>,
): Promise<Uint8Array> {
  const { search, labels, groups, votes } = instances;
  const { query } = search;
  const features = query.length;

  function learnFrom(group: number, weights: Float64Array, rate: number): void {
    const instance = groups[2 * group] + Math.floor(random() * groups[2 * group + 1]);
    const own = codePlace(instance, 0, features);
    for (let feature = 0; feature < features; feature++) {
      query[feature] = codes[own + feature * BLOCK];
      search.weights[feature] = weights[feature] + 0.5;
    }
    const found = instances.find(group, instance);
    const voteOf = (rank: number): number => votes[search.distance(rank) - search.distance(0)];
    let all = 0;
    let right = 0;
    for (let rank = 0; rank < found; rank++) {
      all += voteOf(rank);
      if (labels[search.instance(rank)] === labels[instance]) right += voteOf(rank);
    }
    if (right === 0 || right === all) return;
    for (let rank = 0; rank < found; rank++) {
      const neighbor = search.instance(rank);
      const place = codePlace(neighbor, 0, features);
      const step = rate * voteOf(rank) * (1 / all - (labels[neighbor] === labels[instance] ? 1 / right : 0));
      for (let feature = 0; feature < features; feature++)
        if (codes[place + feature * BLOCK] !== query[feature]) weights[feature] += step;
    }
    for (let feature = 0; feature < features; feature++)
      weights[feature] = Math.max(0, Math.min(MAX_WEIGHT, weights[feature]));
  }

  const count = groups.length / 2;
  const shared = new Float64Array(features).fill(FIRST_WEIGHT);
  const trials = Math.min(SHARED_TRIALS, 2 * labels.length);
  for (let trial = 0; trial < trials; trial++) learnFrom(trial % count, shared, RATE * (1 - trial / trials));
  const stored = new Uint8Array(count * features);
  for (let group = 0; group < count; group++) {
    const weights = shared.slice();
    const trials = Math.min(GROUP_TRIALS, groups[2 * group + 1]);
    for (let trial = 0; trial < trials; trial++) learnFrom(group, weights, RATE * (1 - trial / trials));
    stored.set(weights.map(Math.round), group * features);
    await pause();
  }
  return stored;
}
