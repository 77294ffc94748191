import type { Accuracy } from '../scoring/accuracy.ts';
import type { Bounds, Comparison } from '../scoring/comparison.ts';

/** Over the tokens of all folds together. */
export interface FoldedAccuracy extends Accuracy {
  /** The accuracy in each fold. */
  folds: number[];
}

export interface MethodScore extends FoldedAccuracy {
  name: string;
  tokens: number;
  /** The mean wall time of one fold on one thread, the analyser and the segmentation included. */
  trainingSeconds: number;
}

export interface StrategyScore extends FoldedAccuracy {
  /** The p-value of its difference from the best member. */
  pAgainstBest: number;
}

export interface CombinationScore extends Bounds {
  members: string[];
  best: string;
  simple: StrategyScore;
  weighted: StrategyScore;
  stacked: StrategyScore & { pAgainstWeighted: number };
}

export interface CrossvalScores {
  tokens: number;
  unknownTokens: number;
  unlistedTokens: number;
  systems: MethodScore[];
  comparison: Comparison;
  /** Every choice of two methods or more, the smaller first. */
  combinations: CombinationScore[];
}

export interface CrossvalResult extends CrossvalScores {
  inputs: string[];
  sentences: number;
  language: string;
  tagset: string;
  folds: number;
  plainText: boolean;
  seed: number;
  lexicon?: string;
  vectors?: string;
  preset?: string;
}
