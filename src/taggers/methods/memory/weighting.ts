import type { Arrays } from '../../../base/named-arrays.ts';
import { BLOCK, codePlace } from '../../../kernels/overlap.ts';
import { CODES, type Instances, type Weights } from './instances.ts';

/** In units of distance. */
const FIRST_WEIGHT = 6;
const RATES = { shared: 0.1, ofGroup: 1, ofCode: 2 };
/** Each tries a share of every group, and together they try as many instances as there are. */
const ROUNDS = 16;

/**
 * Learns the weights by which an instance's neighbours, itself left out, vote for its label: neighbourhood
 * components analysis (Goldberger and others, 2004) on the overlap metric.
 */
export async function weighFeatures(
  instances: Instances,
  codes: Uint8Array,
  random: () => number,
  pause: () => Promise<void>,
): Promise<Arrays> {
  const { search, labels, groups, votes } = instances;
  const { query } = search;
  const features = query.length;
  const count = groups.length / 2;
  const weights = {
    shared: new Float32Array(features).fill(FIRST_WEIGHT),
    ofGroup: new Float32Array(count * features),
    ofCode: new Float32Array(features * CODES),
  } satisfies Weights;
  const slopes = new Float64Array(features);

  function learnFrom(group: number, rate: number): void {
    const instance = groups[2 * group] + Math.floor(random() * groups[2 * group + 1]);
    const own = codePlace(instance, 0, features);
    for (let feature = 0; feature < features; feature++) query[feature] = codes[own + feature * BLOCK];
    const found = instances.find(group, weights, instance);
    const voteOf = (rank: number): number => votes[search.distance(rank) - search.distance(0)];
    let all = 0;
    let right = 0;
    for (let rank = 0; rank < found; rank++) {
      all += voteOf(rank);
      if (labels[search.instance(rank)] === labels[instance]) right += voteOf(rank);
    }
    if (right === 0 || right === all) return;
    slopes.fill(0);
    for (let rank = 0; rank < found; rank++) {
      const neighbor = search.instance(rank);
      const place = codePlace(neighbor, 0, features);
      const slope = voteOf(rank) * (1 / all - (labels[neighbor] === labels[instance] ? 1 / right : 0));
      for (let feature = 0; feature < features; feature++)
        if (codes[place + feature * BLOCK] !== query[feature]) slopes[feature] += slope;
    }
    // The weights keep their sum: left alone they would grow until the nearest neighbour decided alone.
    let mean = 0;
    for (let feature = 0; feature < features; feature++)
      mean += (slopes[feature] * search.weights[feature]) / (features * FIRST_WEIGHT);
    for (let feature = 0; feature < features; feature++) {
      if (search.weights[feature] === 0 && slopes[feature] < mean) continue;
      const step = rate * (slopes[feature] - mean);
      weights.shared[feature] += RATES.shared * step;
      weights.ofGroup[group * features + feature] += RATES.ofGroup * step;
      weights.ofCode[feature * CODES + query[feature]] += RATES.ofCode * step;
    }
  }

  // A group's trials come in runs, while its instances are in the processor's cache.
  for (let round = 0; round < ROUNDS; round++) {
    for (let group = 0; group < count; group++) {
      for (let trial = 0; trial < groups[2 * group + 1] / ROUNDS; trial++)
        learnFrom(group, 1 - round / ROUNDS);
    }
    await pause();
  }
  return weights;
}
