// Each word becomes mostly what its character n-grams predict, as fastText's words are sums of theirs.
import { packWords } from '../counts/vocabulary.ts';
import { DenseRows } from '../kernels/dense-rows.ts';
import { Heap } from '../kernels/heap.ts';
import { Projection, type Slabs } from '../kernels/projection.ts';
import { randomCell, randomKeys } from '../kernels/random.ts';
import { beginningKey, MAX_NGRAMS } from '../vectors/inference/ngram-index.ts';
import { FITTED_WORDS, NgramModel } from '../vectors/inference/ngram-model.ts';
import { type Letters, WordList } from '../vectors/word-list.ts';
import { eigenpairs } from './eigen.ts';
import { leadingRows, type Sharing, type Spellings, type Vectors } from './reduction.ts';
import { ORIENTING_ROWS, orientation } from './rotation.ts';
import { wordKeys } from './word-keys.ts';

/** More axes are fitted than kept, so that those which spelling bears out can be chosen. */
const AXES_A_DIMENSION = 1.28;
/** What a word keeps of its own vector. */
const OWN_SHARE = 0.3;
/** The kept axes are the principal ones of so many words, each divided by its length to a power. */
const AXES = { words: 30_000, whitening: 0.7 };
/** Words with the same first letters share a random vector, which keeps apart stems of like meaning. */
const SIGNATURE = { letters: 3, length: 0.27 };
const ROWS_A_BLOCK = 1024;

class Subwords {
  readonly #heap = new Heap();
  readonly #projection = new Projection(this.#heap);
  readonly #letters: Letters;
  readonly #model: NgramModel;

  constructor(
    private readonly vocabulary: Spellings,
    private readonly projected: Vectors,
  ) {
    const { words, frequencies, rows } = vocabulary;
    this.#letters = WordList.from(packWords(new Uint8Array(words), rows)).letters;
    const fitted = { ...this.#letters, starts: this.#letters.starts.subarray(0, frequencies.length + 1) };
    const blocks = leadingRows(projected, Math.min(FITTED_WORDS, frequencies.length));
    this.#model = new NgramModel(this.#heap, fitted, blocks, projected.dimensions);
  }

  /** The matrix that takes blended rows to at most so many dimensions. */
  fitAxes(dimensions: number): { axes: Slabs; dimensions: number } {
    const projection = this.#projection;
    const { words, frequencies } = this.vocabulary;
    const width = this.projected.dimensions;
    const dense = new DenseRows(this.#heap, width);
    const keys = wordKeys(words, Math.min(ORIENTING_ROWS, frequencies.length));
    const landmarks = projection.zeros(keys.length, width);
    const scatter = projection.zeros(landmarks.width, width);
    for (const { start, blended } of this.#blend(Math.min(AXES.words, frequencies.length))) {
      const rows = projection.rows(blended, width);
      dense.normalize(rows);
      const units = projection.setRows(rows, width, blended);
      projection.cross(units, units, scatter);
      const room = Math.max(0, keys.length - start) * width;
      projection.setRows(rows.slice(0, Math.min(rows.length, room)), width, landmarks, start);
    }
    const table = projection.table(scatter);
    const pairs = eigenpairs(this.#heap, width, (row, column) => table[row][column], dimensions);
    // An axis that centring has emptied must not be stretched without bound.
    const scales = pairs.map(
      ({ value }) => Math.max(1e-4, value / pairs[0].value || 0) ** (-AXES.whitening / 2),
    );
    const principal = projection.matrix(width, pairs.length, (row, column) => pairs[column].vector[row]);
    const turn = orientation(projection, projection.mix(landmarks, principal), scales, { keys, frequencies });
    return { axes: projection.mix(principal, turn), dimensions: pairs.length };
  }

  *rows(axes: Slabs, dimensions: number): Generator<Float32Array> {
    const dense = new DenseRows(this.#heap, dimensions);
    const columns = randomKeys(dimensions, SIGNATURE.letters);
    // Uniform numbers have a mean square of a third.
    const scale = SIGNATURE.length * Math.sqrt(3 / dimensions);
    const { text, starts } = this.#letters;
    const sign = (values: Float32Array, row: number, word: number): void => {
      if (starts[word] === starts[word + 1]) return;
      const key = beginningKey(
        text,
        starts[word],
        Math.min(starts[word + 1], starts[word] + SIGNATURE.letters),
      );
      for (let column = 0; column < dimensions; column++) {
        values[row * dimensions + column] += scale * randomCell(key, columns[column]);
      }
    };
    for (const { start, blended } of this.#blend(this.vocabulary.rows)) {
      const rows = this.#projection.rows(this.#projection.mix(blended, axes), dimensions);
      dense.normalize(rows);
      const values = rows.view();
      for (let row = 0; row < blended.height; row++) sign(values, row, start + row);
      yield values;
    }
  }

  /** What the n-grams of the first `count` words predict, and a share of their own rows. Each block frees the last. */
  *#blend(count: number): Generator<{ start: number; blended: Slabs }> {
    const width = this.projected.dimensions;
    const release = this.#heap.mark();
    let start = 0;
    for (const values of leadingRows(this.projected, count)) {
      for (let at = 0; at < values.length; at += ROWS_A_BLOCK * width) {
        const own = this.#heap.copy(values.subarray(at, at + ROWS_A_BLOCK * width));
        const blended = this.#model.predict(this.#letters, start, start + own.length / width);
        this.#projection.add(blended, this.#projection.setRows(this.#model.centre(own), width), OWN_SHARE);
        yield { start, blended };
        start += blended.height;
        release();
      }
    }
  }
}

export const ngramSharing: Sharing = {
  axesFor: (dimensions) => Math.ceil(AXES_A_DIMENSION * dimensions),
  sharedRows: (words) => Math.min(MAX_NGRAMS, 4 * words),
  share(vocabulary, projected, wanted) {
    const subwords = new Subwords(vocabulary, projected);
    const { axes, dimensions } = subwords.fitAxes(wanted);
    return { dimensions, readRows: () => subwords.rows(axes, dimensions) };
  },
};
