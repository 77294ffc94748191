import { wasm } from './compiled/network.ts';
import { wasm as sharedWasm } from './compiled/network-shared.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';
import type { Matrix } from './matrix.ts';
import type { RoundedMatrix } from './rounded-matrix.ts';

type Exports = Record<
  | 'activate'
  | 'activationGradient'
  | 'adagrad'
  | 'adam'
  | 'clear'
  | 'dropOut'
  | 'gather'
  | 'gatherBytes'
  | 'marginals'
  | 'multiply'
  | 'multiplyRounded'
  | 'addTransposedProduct'
  | 'perturb'
  | 'recur'
  | 'recurBackward'
  | 'scatter'
  | 'softmax'
  | 'viterbi',
  (...numbers: number[]) => number
>;

export type Activation = 'relu' | 'tanh';
export type Indices = Block<'i32'>;

/** Weights with their gradients and Adam's moments, all of one shape. */
export type Moments = Record<'values' | 'gradients' | 'means' | 'squares', Matrix>;

/** Scores and their workspace: a row a token, but a row a preceding tag in `transitions` and `factors`. */
export type LatticeMatrices = Record<
  'scores' | 'probabilities' | 'before' | 'after' | 'transitions' | 'factors',
  Matrix
>;

/** A recurrent layer's trace has this many columns for each unit, and the first `GATES` are its gates. */
export const TRACE_PARTS = 5;
export const GATES = 3;

const at = (matrix: Matrix, row = 0): number => matrix.cells.address + row * matrix.stride * 4;
const stride = (matrix: Matrix): number => matrix.stride * 4;
const width = (matrix: Matrix): number => matrix.columns * 4;
const place = (matrix: Matrix): number[] => [at(matrix), stride(matrix)];
const size = (matrix: Matrix): number[] => [matrix.rows, width(matrix)];

/** The arithmetic of networks and lattices. What each does is told beside its kernel, in `assembly/network`. */
export class NetworkKernels {
  readonly #exports: Exports;

  constructor(readonly heap: Heap) {
    this.#exports = instantiate(heap.memory.buffer instanceof ArrayBuffer ? wasm : sharedWasm, heap);
  }

  /** c = a b, plus a `bias` of one row. */
  multiply(c: Matrix, a: Matrix, b: Matrix | RoundedMatrix, bias?: Matrix): void {
    const from = bias ? at(bias) : 0;
    if ('step' in b)
      this.#exports.multiplyRounded(
        ...place(c),
        from,
        ...place(a),
        b.cells.address,
        b.step,
        b.limit,
        ...size(c),
        width(a),
      );
    else this.#exports.multiply(...place(c), from, ...place(a), 4, ...place(b), ...size(c), b.rows);
  }

  /** c = aᵀ b */
  transposeMultiply(c: Matrix, a: Matrix, b: Matrix): void {
    this.#exports.multiply(...place(c), 0, at(a), 4, stride(a), ...place(b), ...size(c), b.rows);
  }

  /** c += a bᵀ */
  addTransposedProduct(c: Matrix, a: Matrix, b: Matrix): void {
    this.#exports.addTransposedProduct(...place(c), ...place(a), ...place(b), ...size(c), width(a));
  }

  clear(target: Matrix): void {
    this.#exports.clear(...place(target), ...size(target));
  }

  /** target[i] += source[indices[i]]; negative indices are skipped. */
  gather(target: Matrix, source: Matrix, indices: Indices): void {
    this.#exports.gather(...place(target), ...place(source), indices.address, ...size(target));
  }

  /** The same from rows of bytes, each with a scale. */
  gatherBytes(target: Matrix, source: Block<'i8'>, scales: Block<'f32'>, indices: Indices): void {
    this.#exports.gatherBytes(
      ...place(target),
      source.address,
      scales.address,
      indices.address,
      ...size(target),
    );
  }

  /** target[indices[i] − first] += source[i]; indices outside the target are skipped. */
  scatter(target: Matrix, first: number, source: Matrix, indices: Indices): void {
    this.#exports.scatter(
      ...place(target),
      first,
      target.rows,
      ...place(source),
      indices.address,
      ...size(source),
    );
  }

  activate(values: Matrix, activation: Activation): void {
    this.#exports.activate(...place(values), ...size(values), Number(activation === 'tanh'));
  }

  activationGradient(gradients: Matrix, outputs: Matrix, activation: Activation, dropout: number): void {
    const isTanh = Number(activation === 'tanh');
    this.#exports.activationGradient(at(gradients), ...place(outputs), ...size(outputs), isTanh, 1 - dropout);
  }

  /** Row i's choice hangs on `key` + i, so the same call on a gradient takes the same cells. */
  dropOut(values: Matrix, rate: number, key: number): void {
    if (rate > 0) this.#exports.dropOut(...place(values), ...size(values), rate, key);
  }

  /** Runs an LSTM over one sentence; `step` is 1 or −1. */
  recur(trace: Matrix, states: Matrix, weights: Matrix | RoundedMatrix, step: number): void {
    this.#recur('recur', trace, states, weights, step);
  }

  recurBackward(trace: Matrix, stateGradients: Matrix, weights: Matrix, step: number): void {
    this.#recur('recurBackward', trace, stateGradients, weights, step);
  }

  /** Fills rows `start` to `end` of the probabilities, each by itself. Returns the log of the normaliser. */
  softmax({ probabilities, scores }: LatticeMatrices, start: number, end: number, tags: number): number {
    return this.#exports.softmax(
      at(probabilities, start),
      at(scores, start),
      stride(scores),
      end - start,
      tags,
      width(scores),
    );
  }

  /** The same over all paths through one sentence. */
  marginals(lattice: LatticeMatrices, start: number, end: number, tags: number): number {
    const { probabilities, scores, factors, before, after } = lattice;
    return this.#exports.marginals(
      at(probabilities, start),
      at(scores, start),
      at(factors),
      at(before, start),
      at(after, start),
      stride(scores),
      end - start,
      tags,
      width(scores),
    );
  }

  /** Writes one sentence's best tags to its part of `path`, and overwrites its rows of `before`. */
  viterbi(
    path: Indices,
    lattice: LatticeMatrices,
    start: number,
    end: number,
    tags: number,
    reach: number,
  ): void {
    const { scores, transitions, before } = lattice;
    const table = transitions.rows > 0 ? at(transitions) : 0;
    this.#exports.viterbi(
      path.address + start * 4,
      at(scores, start),
      table,
      reach,
      at(before, start),
      stride(scores),
      end - start,
      tags,
      width(scores),
    );
  }

  perturb(values: Matrix, gradients: Matrix, share: number): void {
    this.#exports.perturb(at(values), at(gradients), stride(values), ...size(values), share);
  }

  adam({ values, gradients, means, squares }: Moments, rate: number, decay: number, step: number): void {
    this.#exports.adam(
      at(values),
      at(gradients),
      at(means),
      at(squares),
      stride(values),
      ...size(values),
      rate,
      decay,
      step,
    );
  }

  adagrad(
    table: Matrix,
    squares: Block<'f32'>,
    gradients: Matrix,
    indices: Indices,
    mask: Matrix,
    rate: number,
  ): void {
    this.#exports.adagrad(
      ...place(table),
      squares.address,
      ...place(gradients),
      indices.address,
      at(mask),
      gradients.rows,
      width(table),
      rate,
    );
  }

  #recur(
    kernel: 'recur' | 'recurBackward',
    trace: Matrix,
    states: Matrix,
    weights: Matrix | RoundedMatrix,
    step: number,
  ): void {
    const isRounded = 'step' in weights;
    const first = step > 0 ? 0 : trace.rows - 1;
    this.#exports[kernel](
      at(trace, first),
      step * stride(trace),
      at(states, first),
      step * stride(states),
      weights.cells.address,
      isRounded ? 0 : stride(weights),
      trace.rows,
      width(states),
      isRounded ? weights.step : 0,
      isRounded ? weights.limit : 0,
    );
  }
}
