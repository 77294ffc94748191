// Words that begin alike mostly mean alike, so each word borrows from the others that share its first letters.
// A beginning that unrelated words share lends little, since their vectors cancel.

import { sumOf } from '../base/arrays.ts';
import { wordStarts } from '../counts/vocabulary.ts';
import { DenseRows } from '../kernels/dense-rows.ts';
import { type Block, Heap } from '../kernels/heap.ts';
import { leadingRows, type Sharing, type Spellings, type Vectors } from './reduction.ts';

const STEM_LETTERS = [4, 5, 6, 7, 8];
/** Only the most frequent words lend; rarer ones would add more noise than meaning. */
const LENDERS = 30_000;
/** A mean is taken as if it had this many more terms of zero, so that little evidence counts for little. */
const CAUTION = 2;
const BORROWED_SHARE = 1.4;

/** The beginnings of the lenders, numbered. */
class Stems {
  readonly words: number;
  readonly lenders: number;
  /** How many lenders have each stem. */
  readonly sizes: number[] = [];
  readonly #ids = new Map<string, number>();
  readonly #text: Buffer;
  readonly #starts: Uint32Array;
  readonly #ofLender: number[][] = [];

  constructor({ words, frequencies, rows }: Spellings) {
    this.words = rows;
    this.lenders = Math.min(LENDERS, frequencies.length);
    this.#text = Buffer.from(words.buffer, words.byteOffset, words.length);
    this.#starts = wordStarts(words, this.words);
    for (let word = 0; word < this.lenders; word++) {
      this.#ofLender.push(this.#beginnings(word).map((beginning) => this.#add(beginning)));
    }
  }

  of(word: number): number[] {
    return (
      this.#ofLender[word] ??
      this.#beginnings(word)
        .map((beginning) => this.#ids.get(beginning))
        .filter((id) => id !== undefined)
    );
  }

  #add(beginning: string): number {
    const id = this.#ids.get(beginning) ?? this.sizes.push(0) - 1;
    if (this.sizes[id]++ === 0) this.#ids.set(beginning, id);
    return id;
  }

  #beginnings(word: number): string[] {
    const letters = this.#text.toString('utf8', this.#starts[word], this.#starts[word + 1] - 1);
    return STEM_LETTERS.filter((length) => length <= letters.length).map((length) =>
      letters.slice(0, length),
    );
  }
}

/** Yields the rows at length 1, each moved as far as the other words of its stems lie from the mean. */
function* shareStems(spellings: Spellings, projected: Vectors): Generator<Float32Array> {
  const { dimensions } = projected;
  const stems = new Stems(spellings);
  const { lenders, sizes } = stems;
  const heap = new Heap();
  const dense = new DenseRows(heap, dimensions);
  const sums = heap.zeros('f32', sizes.length * dimensions);
  const mean = heap.zeros('f32', dimensions);
  const release = heap.mark();

  function lend(block: Block<'f32'>, row: number, word: number): void {
    dense.add(mean, 0, block, row, 1 / lenders);
    for (const stem of stems.of(word)) dense.add(sums, stem, block, row, 1);
  }

  function borrow(block: Block<'f32'>, row: number, word: number): void {
    // A lender is part of its own stems' sums, and must not borrow from itself.
    const own = word < lenders ? 1 : 0;
    const shared = stems.of(word).filter((stem) => sizes[stem] > own);
    const termOf = (stem: number): number => 1 / (sizes[stem] - own + CAUTION);
    const terms = sumOf(shared, termOf);
    const evidence = shared.length - CAUTION * terms;
    const scale = BORROWED_SHARE / (evidence + CAUTION);
    dense.add(block, row, block, row, -scale * own * terms);
    dense.add(block, row, mean, 0, -scale * evidence);
    for (const stem of shared) dense.add(block, row, sums, stem, scale * termOf(stem));
  }

  /** Visits the unit rows of the first `words` words, and yields them a block at a time. */
  function* visitRows(words: number, visit: typeof lend): Generator<Float32Array> {
    let word = 0;
    for (const values of leadingRows(projected, words)) {
      release();
      const block = heap.copy(values);
      dense.normalize(block);
      for (let row = 0; row < block.length / dimensions; row++) visit(block, row, word++);
      yield block.view();
    }
  }

  Array.from(visitRows(lenders, lend));
  yield* visitRows(stems.words, borrow);
}

export const stemSharing: Sharing = {
  axesFor: (dimensions) => dimensions,
  sharedRows: (words) => 2 * Math.min(LENDERS, words),
  share: (spellings, projected) => ({ ...projected, readRows: () => shareStems(spellings, projected) }),
};
