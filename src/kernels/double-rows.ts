import { wasm } from './compiled/projection.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

type Kernels = Record<'addDoubles' | 'dotDoubles' | 'rotateDoubles', (...args: number[]) => number>;

/** A small matrix in double precision, worked on a row at a time. It starts as zeros. */
export class DoubleRows {
  readonly #kernels: Kernels;
  /** Even, so that a row fills whole lanes. */
  readonly #stride: number;
  readonly #values: Block<'f64'>;

  constructor(
    heap: Heap,
    height: number,
    readonly width: number,
  ) {
    this.#kernels = instantiate(wasm, heap);
    this.#stride = width + (width % 2);
    this.#values = heap.zeros('f64', height * this.#stride);
  }

  /** A view, valid until the heap grows. */
  row(row: number): Float64Array {
    return this.#values.slice(row * this.#stride, row * this.#stride + this.width).view();
  }

  /** The product of two rows, of which one is all zeros before column `from`. */
  dot(first: number, second: number, from = 0): number {
    const start = from & ~1;
    return this.#kernels.dotDoubles(this.#at(first, start), this.#at(second, start), this.#stride - start);
  }

  /** Adds `scale` times the row `source`, which is all zeros before column `from`. */
  add(target: number, source: number, scale: number, from = 0): void {
    const start = from & ~1;
    this.#kernels.addDoubles(this.#at(target, start), this.#at(source, start), this.#stride - start, scale);
  }

  /** `first` becomes `cosine × first + sine × second`, and `second` turns with it. */
  rotate(first: number, second: number, cosine: number, sine: number): void {
    this.#kernels.rotateDoubles(this.#at(first, 0), this.#at(second, 0), this.#stride, cosine, sine);
  }

  /** Scales a row to length 1, unless it is all zeros, and returns the length that it had. */
  normalize(row: number): number {
    const length = Math.sqrt(this.dot(row, row));
    const values = this.row(row);
    if (length > 0) for (let column = 0; column < values.length; column++) values[column] /= length;
    return length;
  }

  #at(row: number, column: number): number {
    return this.#values.address + (row * this.#stride + column) * Float64Array.BYTES_PER_ELEMENT;
  }
}
