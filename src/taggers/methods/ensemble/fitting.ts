import { sumOf } from '../../../base/arrays.ts';
import type { Strategy } from '../names.ts';
import type { Combination } from './assemble.ts';
import type { CheckedBallots } from './ballots.ts';
import { disputeFinder } from './disputes.ts';
import { fitSelector, type SettledDisputes } from './selector.ts';

/** Held-out predictions to fit an ensemble on. */
export interface Evidence {
  tags: string[];
  parts: CheckedBallots[];
}

const tokensIn = (parts: CheckedBallots[]): number => sumOf(parts, ({ answers }) => answers.length);

function countRight({ opinions, answers }: CheckedBallots, member: number): number {
  const { choices } = opinions[member];
  let right = 0;
  for (let token = 0; token < answers.length; token++) right += Number(choices[token] === answers[token]);
  return right;
}

/** A member's weight is its accuracy. */
export const fitWeights = (parts: CheckedBallots[]): number[] =>
  parts[0].opinions.map((_, member) => sumOf(parts, (part) => countRight(part, member)) / tokensIn(parts));

export function settleDisputes({ tags, parts }: Evidence): SettledDisputes[] {
  const findDisputes = disputeFinder(tags);
  return parts.map((part) => ({ disputes: findDisputes(part), answers: part.answers }));
}

export const fitCombination = (strategy: Strategy, evidence: Evidence, seed: number): Combination => ({
  strategy,
  weights: fitWeights(evidence.parts),
  fittedTokens: tokensIn(evidence.parts),
  selector: strategy === 'stacked' ? fitSelector(settleDisputes(evidence), seed).values : undefined,
});
