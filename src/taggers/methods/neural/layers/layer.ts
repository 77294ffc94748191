import type { Arrays } from '../../../../base/named-arrays.ts';
import { type Matrix, paddedColumns } from '../../../../kernels/matrix.ts';

/** What one layer writes and another reads: a row for each distinct form of a batch, or for each token. */
export interface Tensor {
  per: 'form' | 'token';
  /** The columns that count; the rest are padding. */
  units: number;
  values: Matrix;
  /** Of the loss, by each value. A layer's readers add to them. Tagging has no use for them. */
  gradients: Matrix;
}

/** The rows that one call works on. */
export interface Rows {
  start: number;
  end: number;
}

/** The rows of whole sentences: where each starts, and the last one ends. */
export interface SentenceRows extends Rows {
  starts: Int32Array;
}

/** One step of the optimiser, as it concerns an update. */
export interface OptimiserStep {
  /** From 1. */
  number: number;
  /** The share of the schedule's rates to use. */
  pace: number;
  /** How many rows the batch has. */
  rows: Record<Tensor['per'], number>;
}

/** Numbers that training changes. */
export interface Parameter {
  readonly name: string;
  readonly values: Matrix;
  /** Tasks that any threads may run side by side, once the backward pass is over. */
  readonly updates: ((step: OptimiserStep) => void)[];
  /** Views of the values and of what the optimiser remembers of them. */
  state(): Arrays;
}

/** A layer makes its parameters in the workspace. Its passes touch only the rows given, so threads share a batch. */
export interface Layer<Over extends Rows = Rows> {
  forward(rows: Over): void;
  backward(rows: Over): void;
  /** Of a layer that copies forms' rows to tokens: the backward pass, which goes by forms. */
  collect?(forms: Rows, tokens: number): void;
}

export const sentenceRows = (starts: Int32Array): SentenceRows => ({
  start: starts[0],
  end: starts[starts.length - 1],
  starts,
});

export const rowsOf = (matrix: Matrix, { start, end }: Rows): Matrix => matrix.rowRange(start, end);

export const columnsOf = (tensor: Tensor, start: number, units: number): Tensor => ({
  per: tensor.per,
  units,
  values: tensor.values.columnRange(start, start + paddedColumns(units)),
  gradients: tensor.gradients.columnRange(start, start + paddedColumns(units)),
});

export function runForward<Over extends Rows>(layers: readonly Layer<Over>[], rows: Over): void {
  for (const layer of layers) layer.forward(rows);
}

export function runBackward<Over extends Rows>(layers: readonly Layer<Over>[], rows: Over): void {
  for (let place = layers.length - 1; place >= 0; place--) layers[place].backward(rows);
}
