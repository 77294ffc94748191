import { wasm } from './compiled/projection.ts';
import type { Cells } from './count-rows.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

type Name =
  'gather' | 'scatter' | 'gram' | 'addTo' | 'copyRows' | 'scaleRows' | 'weighRow' | 'projectOnSigns';
type Kernels = Record<Name, (...args: number[]) => void>;

/** One cache line of floats. */
export const SLAB_WIDTH = 16;
const GRAM_ROWS_A_CALL = 128;

/** A dense matrix stored as slabs of 16 columns, one after another, so that a slab can stay in the cache. */
export interface Slabs {
  height: number;
  /** A multiple of 16. */
  width: number;
  values: Block<'f32'>;
}

/** Row `r` holds the cells `starts[r]` to `starts[r + 1]`. */
export interface SparseRows {
  starts: Block<'u32'>;
  columns: Block<'u16'>;
  values: Block<'f32'>;
}

export const slabbedWidth = (width: number): number => Math.ceil(width / SLAB_WIDTH) * SLAB_WIDTH;

export const slabIndex = (height: number, row: number, column: number): number =>
  (Math.floor(column / SLAB_WIDTH) * height + row) * SLAB_WIDTH + (column % SLAB_WIDTH);

const slabAddress = ({ height, values }: Slabs, column: number): number =>
  values.slice(slabIndex(height, 0, column)).address;

/** The linear algebra of the reduction. Every sum runs in the order of its rows and cells. */
export class Projection {
  readonly #kernels: Kernels;

  constructor(readonly heap: Heap) {
    this.#kernels = instantiate(wasm, heap);
  }

  zeros(height: number, columns: number): Slabs {
    const width = slabbedWidth(columns);
    return { height, width, values: this.heap.zeros('f32', height * width) };
  }

  /** `rows × matrix`. */
  multiply(rows: SparseRows, matrix: Slabs): Slabs {
    const product = this.zeros(rows.starts.length - 1, matrix.width);
    this.#eachSlab(this.#kernels.gather, rows, matrix, product);
    return product;
  }

  /** `target += rowsᵀ × matrix`. */
  addTransposedProduct(rows: SparseRows, matrix: Slabs, target: Slabs): void {
    this.#eachSlab(this.#kernels.scatter, rows, matrix, target);
  }

  add(target: Block<'f32'>, source: Block<'f32'>): void {
    this.#kernels.addTo(target.address, source.address, source.length);
  }

  scaleRows({ height, width, values }: Slabs, factors: Float32Array): void {
    this.heap.scoped(() =>
      this.#kernels.scaleRows(values.address, height, width, this.heap.copy(factors).address),
    );
  }

  /** `matrixᵀ × matrix`, by rows. */
  gram({ height, width, values }: Slabs): number[][] {
    return this.heap.scoped(() => {
      const sums = this.heap.zeros('f64', width * width);
      for (let from = 0; from < height; from += GRAM_ROWS_A_CALL) {
        const to = Math.min(height, from + GRAM_ROWS_A_CALL);
        this.#kernels.gram(values.address, height, width, from, to, sums.address);
      }
      const lower = sums.view();
      return Array.from({ length: width }, (_, i) =>
        Array.from({ length: width }, (_, j) => lower[Math.max(i, j) * width + Math.min(i, j)]),
      );
    });
  }

  /** The first `width` values of each of the rows `from` to `to`, row after row. */
  rows({ height, values }: Slabs, width: number, from = 0, to = height): Block<'f32'> {
    const target = this.heap.reserve('f32', (to - from) * width);
    this.#kernels.copyRows(values.address, height, width, from, to, target.address);
    return target;
  }

  /** Writes `ln(1 + count / rowSum × columnScale)` for each cell, from cell `at` of `target` on. */
  weigh({ columns, counts }: Cells, columnScales: Block<'f32'>, target: SparseRows, at: number): void {
    const outputs = [target.columns.slice(at).address, target.values.slice(at).address];
    this.#kernels.weighRow(columns.address, counts.address, counts.length, columnScales.address, ...outputs);
  }

  /** The sum of each count times a seeded vector of ±1 that belongs to its context word, on either side. */
  projectOnSigns({ columns, counts }: Cells, seed: number, width: number): Float32Array {
    return this.heap.scoped(() => {
      const sum = this.heap.zeros('f32', width + 32);
      this.#kernels.projectOnSigns(columns.address, counts.address, counts.length, seed, sum.address, width);
      return sum.view().slice(0, width);
    });
  }

  #eachSlab(
    kernel: Kernels[Name],
    { starts, columns, values }: SparseRows,
    source: Slabs,
    target: Slabs,
  ): void {
    for (let column = 0; column < source.width; column += SLAB_WIDTH) {
      const slabs = [slabAddress(source, column), slabAddress(target, column)];
      kernel(starts.address, starts.length - 1, columns.address, values.address, ...slabs);
    }
  }
}
