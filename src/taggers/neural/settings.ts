import type { Activation } from '../../kernels/network.ts';
import type { Template } from '../features.ts';

/** A stretch of a token's input, from its first column to the one after its last. */
export type Columns = [start: number, end: number];

export interface Architecture {
  /** The length of a token's input: the sum of its word's row and its features' rows. */
  inputs: number;
  /** The word's row fills so many columns, from the first. */
  wordColumns: number;
  features: (Template & { columns: Columns })[];
  /**
   * `tuned`: a word's row starts as its vector; `random`: as noise; words with no vector share one row.
   * `mapped`: a learned linear map of its vector, if it has one, plus a row of its own, if the corpus has it.
   */
  words: 'tuned' | 'random' | 'mapped';
  window: number;
  /** Units in each direction of an LSTM over the sentence, whose states join the window; may be 0. */
  recurrent: number;
  hidden: number;
  activation: Activation;
  /** Sentence-level likelihood with scores for pairs of tags, or else window-level. */
  transitions: boolean;
  /** The outputs stand for attribute values, and only a token's candidate tags are scored. */
  factored: boolean;
}

export interface Schedule {
  epochs: number;
  batchTokens: number;
  /** Of Adam, on the dense weights; it falls to zero by the last epoch's end. */
  learningRate: number;
  /** Of AdaGrad, on the rows of words and features. */
  rowRate: number;
  /** AdaGrad's first sum of squares: rows move little until their gradients add up to about this. */
  rowDamping: number;
  weightDecay: number;
  dropout: { inputs: number; states: number; hidden: number };
  /** A word seen n times is passed off as unseen with probability wordDropout / (wordDropout + n). */
  wordDropout: number;
  /** The same for each affix and shape, which would otherwise give a rare word away. */
  featureDropout: number;
  /** Each step learns from inputs that were moved by this share of their length, the way that harms most. */
  perturbation: number;
}

export interface NeuralSettings extends Architecture {
  preset: string;
  schedule: Schedule;
}
