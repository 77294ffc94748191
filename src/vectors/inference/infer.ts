// A vector for a word that a table lacks, from a model that is fitted to the table on first use.
// docs/method.md gives the method.
import { Heap } from '../../kernels/heap.ts';
import { type Rows, unitVector } from '../rows.ts';
import { MAX_LETTERS, TIGHT_OPERATOR } from '../spelling.ts';
import type { WordList } from '../word-list.ts';
import { FITTED_WORDS, NgramModel } from './ngram-model.ts';
import { slipFinder } from './slips.ts';

const VALUES_A_READ = 2 ** 17;

export class Inference {
  readonly #meantWord: ReturnType<typeof slipFinder>;
  #model?: NgramModel;

  constructor(
    private readonly words: WordList,
    private readonly rows: Rows,
    private readonly paddingRows: number[],
  ) {
    this.#meantWord = slipFinder(words);
  }

  /** Nothing for what is not one word, or is like no known word. The caller must not change the vector. */
  vectorOf(word: string): Float32Array | undefined {
    if (word.length > MAX_LETTERS || /\s/.test(word) || TIGHT_OPERATOR.test(word)) return undefined;
    const meant = this.#meantWord(word);
    const known = meant && this.rows.read(meant.row, meant.row + 1);
    if (meant?.isSure) return known;
    this.#model ??= new NgramModel(new Heap(), this.words.letters, this.#fittedRows(), this.rows.dimensions);
    const predicted = this.#model.directionOf(word);
    if (!predicted) return known;
    let direction = unitVector(predicted);
    if (known) direction = unitVector(unitVector(known).map((value, index) => value + direction[index]));
    const { meanLength } = this.#model;
    return predicted.map((_, index) => meanLength * direction[index]);
  }

  /** The padding rows are no words, so they are given as zeros. */
  *#fittedRows(): Generator<Float32Array> {
    const { dimensions } = this.rows;
    const [count, step] = [Math.min(FITTED_WORDS, this.rows.count), Math.ceil(VALUES_A_READ / dimensions)];
    for (let start = 0; start < count; start += step) {
      const end = Math.min(count, start + step);
      let block = this.rows.read(start, end);
      for (const row of this.paddingRows.filter((row) => row >= start && row < end)) {
        block = block.slice().fill(0, (row - start) * dimensions, (row - start + 1) * dimensions);
      }
      yield block;
    }
  }
}
