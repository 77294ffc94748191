// A vector for each character n-gram, fitted by ridge regression so that a word's n-grams add up to its direction.
// It serves the subword preset and inference alike; docs/method.md gives the formulas.
import { DenseRows } from '../../kernels/dense-rows.ts';
import type { Block, Heap } from '../../kernels/heap.ts';
import { Projection, SLAB_WIDTH, type Slabs, type SparseRows, slabOf } from '../../kernels/projection.ts';
import type { Letters } from '../word-list.ts';
import { NgramIndex } from './ngram-index.ts';

export const FITTED_WORDS = 60_000;
/** A word of this rank weighs half as much as the first. */
const HALF_WEIGHT_RANK = 10_000;
const RIDGE = 0.6;
/**
 * The lengths of the gradient steps: the inverse roots of Chebyshev's fourth polynomial on [0.15, 1]. Being fixed, they
 * make the fit linear in the vectors, so it moves no more than those do.
 */
const STEPS = [1.033, 1.356, 2.425, 5.484];

export class NgramModel {
  /** Of the fitted words' vectors. */
  readonly meanLength: number;
  readonly #projection: Projection;
  readonly #dense: DenseRows;
  readonly #index: NgramIndex;
  /** Of the fitted words' directions. */
  readonly #mean: Block<'f32'>;
  /** It holds the words' directions until each slab is fitted. */
  readonly #vectors: Slabs;

  /** `blocks` are the rows of the first `FITTED_WORDS` words, the most frequent first. Rows of zeros count for nothing. */
  constructor(
    private readonly heap: Heap,
    words: Letters,
    blocks: Iterable<Float32Array>,
    readonly dimensions: number,
  ) {
    const count = Math.min(FITTED_WORDS, words.starts.length - 1);
    this.#projection = new Projection(heap);
    this.#dense = new DenseRows(heap, dimensions);
    this.#index = new NgramIndex(words, count);
    this.#mean = heap.zeros('f32', dimensions);
    this.#vectors = this.#projection.zeros(Math.max(count, this.#index.size), dimensions);
    const lengths = this.#takeDirections(blocks, count);
    const weights = lengths.map((length, rank) => (length > 0 ? 1 / (1 + rank / HALF_WEIGHT_RANK) : 0));
    const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
    this.meanLength = lengths.reduce((sum, length, rank) => sum + length * weights[rank], 0) / total;
    heap.scoped(() => {
      this.#takeMean(weights.map((weight) => weight / total));
      this.#fit(this.#index.rowsOf(heap, words, 0, count), weights);
    });
  }

  /** Turns rows into the offsets of their directions from the mean, which is what the model predicts. */
  centre(rows: Block<'f32'>): Block<'f32'> {
    const lengths = this.#dense.normalize(rows);
    for (let row = 0; row < lengths.length; row++)
      if (lengths[row] > 0) this.#dense.add(rows, row, this.#mean, 0, -1);
    return rows;
  }

  /** The offsets of the words `from` to `to`. */
  predict(words: Letters, from: number, to: number): Slabs {
    return this.#projection.multiply(this.#index.rowsOf(this.heap, words, from, to), this.#vectors);
  }

  /** The likeliest direction of a word, of any length; nothing if none of its n-grams is known. */
  directionOf(word: string): Float32Array | undefined {
    return this.heap.scoped(() => {
      const row = this.#index.rowsOf(this.heap, { text: word, starts: Uint32Array.of(0, word.length) }, 0, 1);
      if (row.starts.view()[1] === 0) return undefined;
      const offset = this.#projection.rows(this.#projection.multiply(row, this.#vectors), this.dimensions);
      this.#dense.add(offset, 0, this.#mean, 0, 1);
      return offset.view().slice();
    });
  }

  /** Returns the lengths of the rows. */
  #takeDirections(blocks: Iterable<Float32Array>, count: number): Float32Array {
    const lengths = new Float32Array(count);
    let word = 0;
    for (const values of blocks) {
      this.heap.scoped(() => {
        const rows = this.heap.copy(values);
        lengths.set(this.#dense.normalize(rows), word);
        this.#projection.setRows(rows, this.dimensions, this.#vectors, word);
      });
      word += values.length / this.dimensions;
    }
    return lengths;
  }

  #takeMean(shares: Float32Array): void {
    const { heap } = this;
    const sum = {
      starts: heap.copy(Uint32Array.of(0, shares.length)),
      columns: heap.copy(new Uint16Array(shares.length).map((_, word) => word)),
      values: heap.copy(shares),
    };
    const [mean] = this.#projection.table(this.#projection.multiply(sum, this.#vectors), 1, this.dimensions);
    this.#mean.view().set(mean);
  }

  /** Each n-gram's step is divided by a bound on its curvature. Returns those bounds, and the rows divided by them. */
  #precondition(rows: SparseRows, weights: Float32Array): { bounds: Float32Array; damped: SparseRows } {
    const damped = { ...rows, values: this.heap.reserve('f32', rows.values.length) };
    const [starts, columns, values] = [rows.starts.view(), rows.columns.view(), rows.values.view()];
    const bounds = new Float32Array(this.#index.size).fill(RIDGE);
    for (let word = 0; word < weights.length; word++) {
      const sum = (starts[word + 1] - starts[word]) * values[starts[word]];
      for (let cell = starts[word]; cell < starts[word + 1]; cell++)
        bounds[columns[cell]] += weights[word] * values[cell] * sum;
    }
    const quotients = damped.values.view();
    for (let cell = 0; cell < starts[weights.length]; cell++)
      quotients[cell] = values[cell] / bounds[columns[cell]];
    return { bounds, damped };
  }

  #fit(rows: SparseRows, weights: Float32Array): void {
    const projection = this.#projection;
    const { bounds, damped } = this.#precondition(rows, weights);
    const steps = STEPS.map((step) => ({
      pulls: weights.map((weight) => -step * weight),
      decays: bounds.map((bound) => 1 - (step * RIDGE) / bound),
    }));
    const targets = projection.zeros(weights.length, SLAB_WIDTH);
    for (let column = 0; column < this.#vectors.width; column += SLAB_WIDTH) {
      const mean = new Float32Array(SLAB_WIDTH);
      mean.set(this.#mean.view().subarray(column, column + SLAB_WIDTH));
      repeat(
        targets.values.view(),
        mean.map((value) => -value),
      );
      projection.add(targets, slabOf(this.#vectors, column, weights.length));
      const fitted = slabOf(this.#vectors, column, bounds.length);
      fitted.values.view().fill(0);
      for (const [index, { pulls, decays }] of steps.entries()) {
        this.heap.scoped(() => {
          const errors =
            index > 0 ? projection.multiply(rows, fitted) : projection.zeros(targets.height, SLAB_WIDTH);
          projection.add(errors, targets, -1);
          projection.scaleRows(errors, pulls);
          projection.scaleRows(fitted, decays);
          projection.addTransposedProduct(damped, errors, fitted);
        });
      }
    }
  }
}

/** Fills `values` with copies of `pattern`. */
function repeat(values: Float32Array, pattern: Float32Array): void {
  values.set(pattern.subarray(0, values.length));
  for (let filled = pattern.length; filled < values.length; filled *= 2) values.copyWithin(filled, 0, filled);
}
