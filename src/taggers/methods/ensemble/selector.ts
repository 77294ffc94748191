// A log-linear choice among the tags proposed for a token, and the outcome that all of them are wrong.

import { randomStream } from '../../../kernels/random.ts';
import { SparseLinearModel } from '../../../kernels/sparse-linear.ts';
import type { Opinion } from './ballots.ts';
import type { Disputes } from './disputes.ts';

export interface SettledDisputes {
  disputes: Disputes;
  /** The gold tag of every token, or -1. */
  answers: Int32Array;
}

const WEIGHTS = 2 ** 18;
const EPOCHS = 3;
const RATE = 0.02;
/** Where the sums of squared gradients start, which keeps a rare feature from being learned by heart. */
const DAMPING = 10;

/** Fills `chances` with the probabilities of a dispute's proposals, and returns how many they are. */
function weigh(weights: SparseLinearModel, disputes: Disputes, dispute: number, chances: number[]): number {
  const { proposalStarts, featureStarts, features, values } = disputes;
  const first = proposalStarts[dispute];
  const count = proposalStarts[dispute + 1] - first;
  let total = 1;
  for (let place = 0; place < count; place++) {
    let score = 0;
    for (let at = featureStarts[first + place]; at < featureStarts[first + place + 1]; at++)
      score += weights.sum(features, at, at + 1) * values[at];
    chances[place] = Math.exp(score);
    total += chances[place];
  }
  for (let place = 0; place < count; place++) chances[place] /= total;
  return count;
}

/** Changes the vote's outcome to the selector's on every disputed token. */
export function select(weights: SparseLinearModel, disputes: Disputes, outcome: Opinion): Opinion {
  const chances: number[] = [];
  for (const [dispute, token] of disputes.tokens.entries()) {
    const count = weigh(weights, disputes, dispute, chances);
    let best = 0;
    for (let place = 1; place < count; place++) if (chances[place] > chances[best]) best = place;
    outcome.choices[token] = disputes.proposals[disputes.proposalStarts[dispute] + best];
    outcome.confidences[token] = chances[best];
  }
  return outcome;
}

/** AdaGrad on the likelihood of the gold tags. */
export function fitSelector(parts: SettledDisputes[], seed: number): SparseLinearModel {
  const weights = SparseLinearModel.zeros(WEIGHTS, DAMPING);
  const cases = parts.flatMap((part) => part.disputes.tokens.map((_, dispute) => ({ part, dispute })));
  const random = randomStream(seed);
  const chances: number[] = [];
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (let done = 0; done < cases.length; done++) {
      const drawn = done + Math.floor(random() * (cases.length - done));
      [cases[done], cases[drawn]] = [cases[drawn], cases[done]];
      const { part, dispute } = cases[done];
      const { tokens, proposalStarts, proposals, featureStarts, features, values } = part.disputes;
      const first = proposalStarts[dispute];
      const count = weigh(weights, part.disputes, dispute, chances);
      for (let place = 0; place < count; place++) {
        const error = Number(proposals[first + place] === part.answers[tokens[dispute]]) - chances[place];
        for (let at = featureStarts[first + place]; at < featureStarts[first + place + 1]; at++)
          weights.descend(features, at, at + 1, 0, -error * values[at], RATE);
      }
    }
  }
  return weights;
}
