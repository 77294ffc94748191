// Logistic regression that starts from a rule's verdict, so that a small corpus leaves the rule in force.
import { SparseLinearModel } from '../kernels/sparse-linear.ts';

export type Weights = Record<string, number>;

export interface Decision {
  /** What the rule says. */
  byRule: boolean;
  features: string[];
}

export interface Example extends Decision {
  answer: boolean;
}

/** The rule's log-odds. */
const TRUST = 3;
const EPOCHS = 10;
const RATE = 0.5;
/** Damps the first steps, so that one odd example cannot overturn the rule. */
const INITIAL_SQUARES = 1;
/** Examples that are already this near their answer teach nothing, which keeps the weights few. */
const TOLERANCE = 0.06;
const SMALLEST_WEIGHT = 0.15;

const prior = ({ byRule }: Decision): number => (byRule ? TRUST : -TRUST);

export function learnCorrections(examples: Example[]): Weights {
  const ids = new Map<string, number>();
  const idOf = (feature: string): number => ids.get(feature) ?? ids.set(feature, ids.size).size - 1;
  const rows = examples.map(({ features }) => features.map(idOf));
  const model = SparseLinearModel.zeros(ids.size, INITIAL_SQUARES);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const [index, row] of rows.entries()) {
      const score = prior(examples[index]) + model.sum(row, 0, row.length);
      const gradient = 1 / (1 + Math.exp(-score)) - Number(examples[index].answer);
      if (Math.abs(gradient) >= TOLERANCE) model.descend(row, 0, row.length, 0, gradient, RATE);
    }
  }
  const weights = model.values;
  const kept = [...ids].filter(([, id]) => Math.abs(weights[id]) >= SMALLEST_WEIGHT);
  return Object.fromEntries(kept.map(([feature, id]) => [feature, Math.round(weights[id] * 10) / 10]));
}

/** Returns the log-odds that a decision's answer is yes. */
export function correctedBy(stored: Weights): (decision: Decision) => number {
  const weights = new Map(Object.entries(stored));
  return (decision) => {
    let score = prior(decision);
    for (const feature of decision.features) score += weights.get(feature) ?? 0;
    return score;
  };
}
