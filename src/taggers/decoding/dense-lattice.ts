import { Matrix } from '../../kernels/matrix.ts';
import type { Indices, LatticeMatrices, NetworkKernels } from '../../kernels/network.ts';
import type { Analysis } from '../../morphology/analyser.ts';
import type { Tagging } from '../tagger.ts';

/** Keeps the exponential of a transition, and products of it, within the range of a float. */
const MAX_TRANSITION = 25;

/**
 * Scores for each tag of each token of a batch, and for each pair of neighbouring tags. A path's score is
 * their sum. Sentences are given as rising `starts`, with the end of the last one at the end.
 */
export class DenseLattice implements LatticeMatrices {
  readonly scores: Matrix;
  readonly probabilities: Matrix;
  /** A row for each tag and one for the start of a sentence; no rows where tags are chosen independently. */
  readonly transitions: Matrix;
  readonly factors: Matrix;
  readonly before: Matrix;
  readonly after: Matrix;
  readonly #path: Indices;
  /** The greatest transition less the least. */
  #reach = 0;

  constructor(
    private readonly kernels: NetworkKernels,
    readonly tags: number,
    tokens: number,
    readonly hasTransitions: boolean,
    /** Pairs of tags that cannot be neighbours; the tag before a sentence is number `tags`. */
    private readonly banned: [from: number, to: number][] = [],
  ) {
    const matrix = (rows: number): Matrix => Matrix.reserve(kernels.heap, rows, tags + 1);
    this.scores = matrix(tokens);
    this.probabilities = matrix(tokens);
    this.transitions = matrix(hasTransitions ? tags + 1 : 0);
    this.factors = matrix(hasTransitions ? this.scores.columns : 0);
    this.before = matrix(hasTransitions ? tokens : 0);
    this.after = matrix(hasTransitions ? tokens : 0);
    this.#path = kernels.heap.reserve('i32', tokens);
  }

  get outputs(): number {
    return this.tags;
  }

  /** To be called whenever the transitions have changed. */
  refresh(): void {
    const { rows, stride, cells } = this.transitions;
    const values = cells.view();
    for (const [from, to] of this.banned) values[from * stride + to] = -MAX_TRANSITION;
    let [least, greatest] = [0, 0];
    for (let cell = 0; cell < rows * stride; cell++) {
      least = Math.min(least, values[cell]);
      greatest = Math.max(greatest, values[cell]);
    }
    this.#reach = greatest - least;
    const bounded = (value: number): number => Math.max(-MAX_TRANSITION, Math.min(MAX_TRANSITION, value));
    this.factors.fill((from, to) => Math.exp(bounded(values[from * stride + to])), rows, this.tags);
  }

  /**
   * Makes a path's score the logarithm of a product of probabilities, each of a tag given the one before. A
   * step's normaliser depends only on that earlier tag, so it is taken from that tag's score.
   */
  normaliseEachStep(starts: Int32Array): void {
    const { kernels, tags } = this;
    const tokens = starts[starts.length - 1];
    kernels.softmax(this, 0, tokens, tags);
    kernels.clear(this.before.rowRange(0, tokens));
    kernels.addTransposedProduct(this.before.rowRange(0, tokens), this.probabilities, this.factors);
    const scores = this.scores.cells.view();
    const normalisers = this.before.cells.view();
    const { stride } = this.scores;
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      for (let row = starts[sentence] * stride; row + stride < starts[sentence + 1] * stride; row += stride) {
        for (let cell = row; cell < row + tags; cell++) scores[cell] -= Math.log(normalisers[cell + stride]);
      }
    }
  }

  /** Leaves each token that a dictionary lists only its candidates. */
  bindTerms(analyses: readonly Analysis[]): void {
    for (const [token, { listed, tags }] of analyses.entries()) {
      if (listed.length === 0) continue;
      const row = this.scores.rowRange(token, token + 1).cells.view();
      for (let tag = 0; tag < this.tags; tag++) if (!tags.includes(tag)) row[tag] -= 4 * MAX_TRANSITION;
    }
  }

  /** The best path through each sentence, with each tag's probability over all paths. */
  decode(starts: Int32Array, names: readonly string[], withConfidences = true): Tagging[] {
    const path = this.#path.view();
    const probabilities = this.probabilities.cells.view();
    const { stride } = this.scores;
    const taggings: Tagging[] = [];
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      const start = starts[sentence];
      const end = starts[sentence + 1];
      if (withConfidences) this.#normalise(start, end);
      this.kernels.viterbi(this.#path, this, start, end, this.tags, this.#reach);
      const tagging: Tagging = { tags: [], confidences: [] };
      for (let token = start; token < end; token++) {
        tagging.tags.push(names[path[token]]);
        if (withConfidences)
          tagging.confidences.push(Math.min(1, probabilities[token * stride + path[token]]));
      }
      taggings.push(tagging);
    }
    return taggings;
  }

  /**
   * Adds each sentence's negative log-likelihood to `losses` at its first token, and leaves in `probabilities` its
   * gradient by the scores.
   */
  differentiate(starts: Int32Array, gold: Int32Array, losses: Float64Array): void {
    const scores = this.scores.cells.view();
    const gradients = this.probabilities.cells.view();
    const transitions = this.transitions.cells.view();
    const { stride } = this.scores;
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      const end = starts[sentence + 1];
      let loss = this.#normalise(starts[sentence], end);
      for (let token = starts[sentence], earlier = this.tags; token < end; earlier = gold[token++]) {
        loss -= scores[token * stride + gold[token]];
        if (this.hasTransitions) loss -= transitions[earlier * stride + gold[token]];
        gradients[token * stride + gold[token]] -= 1;
      }
      losses[starts[sentence]] += loss;
    }
  }

  /** Once every sentence of the batch is differentiated: each pair's expected count less its real one. */
  transitionGradient(target: Matrix, starts: Int32Array, gold: Int32Array): void {
    const tokens = starts[starts.length - 1];
    this.kernels.transposeMultiply(target, this.before, this.after.rowRange(0, tokens));
    const gradients = target.cells.view();
    const factors = this.factors.cells.view();
    for (let cell = 0; cell < target.rows * target.stride; cell++) gradients[cell] *= factors[cell];
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      const end = starts[sentence + 1];
      for (let token = starts[sentence], earlier = this.tags; token < end; earlier = gold[token++]) {
        gradients[earlier * target.stride + gold[token]] -= 1;
      }
    }
  }

  #normalise(start: number, end: number): number {
    const { kernels, tags } = this;
    return this.hasTransitions
      ? kernels.marginals(this, start, end, tags)
      : kernels.softmax(this, start, end, tags);
  }
}
