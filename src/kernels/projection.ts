import { wasm } from './compiled/projection.ts';
import type { Cells } from './count-rows.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

type Name =
  | 'gather'
  | 'scatter'
  | 'gram'
  | 'addScaled'
  | 'addProduct'
  | 'copyRows'
  | 'scaleRows'
  | 'weighRow'
  | 'projectOnSigns';
type Kernels = Record<Name, (...args: number[]) => void>;

/** One cache line of floats. */
export const SLAB_WIDTH = 16;
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
const LINE_BYTES = SLAB_WIDTH * FLOAT_BYTES;
/** So many rows of a few slabs stay in the first-level cache. */
const ROWS_A_CALL = 128;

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

const addressOf = ({ height, values }: Slabs, row: number, column: number): number =>
  values.address + slabIndex(height, row, column) * FLOAT_BYTES;

/** The slab that begins at `column`, or its first rows, as a matrix that shares its values. */
export const slabOf = (matrix: Slabs, column: number, height = matrix.height): Slabs => ({
  height,
  width: SLAB_WIDTH,
  values: matrix.values.slice(matrix.height * column, matrix.height * column + height * SLAB_WIDTH),
});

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

  matrix(height: number, columns: number, cell: (row: number, column: number) => number): Slabs {
    const matrix = this.zeros(height, columns);
    const values = matrix.values.view();
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < columns; column++)
        values[slabIndex(height, row, column)] = cell(row, column);
    }
    return matrix;
  }

  /** The first `height` rows of a matrix, and `width` values of each, outside the heap. */
  table(matrix: Slabs, height = matrix.height, width = matrix.width): Float32Array[] {
    const values = this.heap.scoped(() => this.rows(matrix, width, 0, height).view().slice());
    return Array.from({ length: height }, (_, row) => values.subarray(row * width, (row + 1) * width));
  }

  /** `rows × matrix`. */
  multiply(rows: SparseRows, matrix: Slabs): Slabs {
    const [height, { width }] = [rows.starts.length - 1, matrix];
    const product = { height, width, values: this.heap.reserve('f32', height * width) };
    this.#eachSlab(this.#kernels.gather, rows, matrix, product);
    return product;
  }

  /** `target += rowsᵀ × matrix`. */
  addTransposedProduct(rows: SparseRows, matrix: Slabs, target: Slabs): void {
    this.#eachSlab(this.#kernels.scatter, rows, matrix, target);
  }

  /** `target += scale × matrix × mixes`. Columns of `matrix` past the height of `mixes` are left out. */
  addMixed(target: Slabs, matrix: Slabs, mixes: Slabs, scale = 1): Slabs {
    const { addProduct } = this.#kernels;
    for (let row = 0; row < matrix.height; row += ROWS_A_CALL) {
      const rows = Math.min(ROWS_A_CALL, matrix.height - row);
      for (let column = 0; column < mixes.width; column += SLAB_WIDTH) {
        const sum = addressOf(target, row, column);
        for (let inner = 0; inner < mixes.height; inner += SLAB_WIDTH) {
          const left = addressOf(matrix, row, inner);
          const depth = Math.min(SLAB_WIDTH, mixes.height - inner);
          addProduct(sum, scale, left, LINE_BYTES, FLOAT_BYTES, addressOf(mixes, inner, column), rows, depth);
        }
      }
    }
    return target;
  }

  /** `matrix × mixes`. */
  mix(matrix: Slabs, mixes: Slabs): Slabs {
    return this.addMixed(this.zeros(matrix.height, mixes.width), matrix, mixes);
  }

  /** The same for square `mixes`, with no room for a second matrix. */
  mixInPlace(matrix: Slabs, mixes: Slabs): void {
    const { height, width } = matrix;
    for (let from = 0; from < height; from += ROWS_A_CALL) {
      this.heap.scoped(() => {
        const part = this.setRows(
          this.rows(matrix, width, from, Math.min(height, from + ROWS_A_CALL)),
          width,
        );
        this.setRows(this.rows(this.mix(part, mixes), width), width, matrix, from);
      });
    }
  }

  /** `target += firstᵀ × second`, over the rows that `second` has. */
  cross(first: Slabs, second: Slabs, target = this.zeros(first.width, second.width)): Slabs {
    const { addProduct } = this.#kernels;
    for (let row = 0; row < second.height; row += ROWS_A_CALL) {
      const depth = Math.min(ROWS_A_CALL, second.height - row);
      for (let column = 0; column < second.width; column += SLAB_WIDTH) {
        const right = addressOf(second, row, column);
        for (let own = 0; own < first.width; own += SLAB_WIDTH) {
          const left = addressOf(first, row, own);
          addProduct(
            addressOf(target, own, column),
            1,
            left,
            FLOAT_BYTES,
            LINE_BYTES,
            right,
            SLAB_WIDTH,
            depth,
          );
        }
      }
    }
    return target;
  }

  /** `target += scale × source`. */
  add(target: Slabs, { values }: Slabs, scale = 1): void {
    this.#kernels.addScaled(target.values.address, values.address, values.length, scale);
  }

  scaleRows({ height, width, values }: Slabs, factors: Float32Array): void {
    this.heap.scoped(() =>
      this.#kernels.scaleRows(values.address, height, width, this.heap.copy(factors).address),
    );
  }

  /** `matrixᵀ × matrix` in double precision, by rows. */
  gram({ height, width, values }: Slabs): number[][] {
    return this.heap.scoped(() => {
      const sums = this.heap.zeros('f64', width * width);
      for (let from = 0; from < height; from += ROWS_A_CALL) {
        const to = Math.min(height, from + ROWS_A_CALL);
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
    this.#kernels.copyRows(values.address, height, width, from, to, target.address, 0);
    return target;
  }

  /** Writes rows of `width` values into a matrix from its row `from` on; by default into one of their own. */
  setRows(
    rows: Block<'f32'>,
    width: number,
    matrix = this.zeros(rows.length / width, width),
    from = 0,
  ): Slabs {
    const to = from + rows.length / width;
    this.#kernels.copyRows(matrix.values.address, matrix.height, width, from, to, rows.address, 1);
    return matrix;
  }

  /** Writes `ln(1 + count / rowSum × columnScale)` for each cell, from cell `at` of `target` on. */
  weigh({ columns, counts }: Cells, columnScales: Block<'f32'>, target: SparseRows, at: number): void {
    const outputs = [target.columns.slice(at).address, target.values.slice(at).address];
    this.#kernels.weighRow(columns.address, counts.address, counts.length, columnScales.address, ...outputs);
  }

  /** The sum of each count times a seeded vector of ±1 that belongs to its context word's key, on either side. */
  projectOnSigns({ columns, counts }: Cells, keys: Block<'u32'>, seed: number, width: number): Float32Array {
    return this.heap.scoped(() => {
      const sum = this.heap.zeros('f32', width + 32);
      const cells = [columns.address, counts.address, counts.length];
      this.#kernels.projectOnSigns(...cells, keys.address, seed, sum.address, width);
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
      const slabs = [addressOf(source, 0, column), addressOf(target, 0, column)];
      kernel(starts.address, starts.length - 1, columns.address, values.address, ...slabs);
    }
  }
}
