import { wasm } from './compiled/sums.ts';
import { Growable } from './growable.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';
import { roundUp } from './quantiser.ts';

interface Kernels {
  sumLines(...addressesAndSizes: number[]): void;
}

const MAX_RESERVED = 2 ** 26;

/** Keeps a row for each word id, from 1 on, and sums them line by line. */
export class LineSums {
  /** Ids in use, the line break's included. */
  size = 1;
  readonly #kernels: Kernels;
  readonly #width: number;
  readonly #places: Growable<'u32'>;
  readonly #rows: Growable<'f32'>;
  #rowCount = 0;

  constructor(
    private readonly heap: Heap,
    private readonly dimensions: number,
    likelyRows: number,
  ) {
    this.#kernels = instantiate(wasm, heap);
    this.#width = roundUp(dimensions, 4);
    this.#places = new Growable(heap, 'u32');
    this.#rows = new Growable(heap, 'f32');
    // Room that is never written is free, and growing is not.
    this.#rows.ensure(Math.min(likelyRows * this.#width, MAX_RESERVED));
  }

  /** Gives the next ids their rows, each times its weight, or none. */
  add(words: ({ row: Float32Array; weight: number } | undefined)[]): void {
    this.#rows.ensure((this.#rowCount + words.length) * this.#width);
    const places = this.#places.ensure(this.size + words.length).view();
    const rows = this.#rows.block.view();
    for (const word of words) {
      places[this.size++] = word ? this.#rowCount + 1 : 0;
      if (!word) continue;
      const { row, weight } = word;
      const start = this.#rowCount++ * this.#width;
      for (let index = 0; index < row.length; index++) rows[start + index] = weight * row[index];
    }
  }

  /** Hands `use` each line's sum, which it must not keep, and how many rows went into it. */
  sum<Result>(ids: Block<'u32'>, lines: number, use: (sum: Float32Array, count: number) => Result): Result[] {
    return this.heap.scoped(() => {
      const [sums, counts] = [this.heap.zeros('f32', lines * this.#width), this.heap.zeros('u32', lines)];
      const table = [this.#places.block.address, this.#rows.block.address, 4 * this.#width];
      this.#kernels.sumLines(ids.address, ids.length, ...table, sums.address, counts.address);
      const values = sums.view();
      return Array.from(counts.view(), (count, line) =>
        use(values.subarray(line * this.#width, line * this.#width + this.dimensions), count),
      );
    });
  }
}
