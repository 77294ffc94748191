// A training as plain data, which threads can be sent.

import type { Candidates } from '../../decoding/candidates.ts';
import type { Factors } from '../../decoding/factors.ts';
import type { Tokens } from '../../training/examples.ts';
import type { Columns, NeuralSettings } from './method.ts';

/** A lattice as plain data: over all tags, or over each token's candidates. */
export type LatticeShape =
  { tags: number; hasTransitions: boolean; banned?: [from: number, to: number][] } | { factors: Factors };

/** A column that the network learns to predict. */
export interface Target {
  /** Of its weights. */
  name: string;
  lattice: LatticeShape;
  /** Default: the hidden layer. Else the states of the LSTM that runs one way. */
  reads?: 'rightward' | 'leftward';
}

/** One of the rows that add up to a token's input. No two slots share a row. */
export interface RowSlot {
  columns: Columns;
  /** The row of a form that is treated as if training had never met its own, or -1. */
  dropRow: number;
  /** The rows that have columns of their own, and start as noise. */
  noisyRows: number[];
}

export interface TableLayout {
  /** The last is the word's. */
  slots: RowSlot[];
  /** For each row, how often it is dropped. */
  dropRates: Float32Array;
  vectors: { count: number; columns: number };
}

/** All that a thread needs to lay out the shared memory. */
export interface TrainingPlan extends TableLayout {
  settings: NeuralSettings;
  seed: number;
  targets: Target[];
}

/** What one epoch learns from. */
export interface EpochData {
  tokens: Tokens;
  /** For the edges and each form, what `EmbeddingTable.rowsOf` gives. */
  formRows: Int32Array;
  /** For each target, each token's right answer. Under `candidates`, a tag is the set that starts with it. */
  answers: Int32Array[];
  candidates?: Candidates;
}
