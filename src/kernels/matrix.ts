import type { Block, Heap } from './heap.ts';

/** The network's kernels work on eight columns at a time. */
export const paddedColumns = (columns: number): number => Math.ceil(columns / 8) * 8;

const CACHE_LINE_FLOATS = 16;

/** A rectangle of floats in a kernel's memory, whose rows start `stride` cells apart. */
export class Matrix {
  constructor(
    readonly cells: Block<'f32'>,
    readonly rows: number,
    readonly columns: number,
    readonly stride: number,
  ) {}

  /** Memory that was never used holds zeros; this does not write to it. */
  static reserve(heap: Heap, rows: number, columns: number): Matrix {
    const width = paddedColumns(columns);
    // Rows that lie a power of two apart would compete for the same few places in the cache.
    const stride = width > 0 && width % 128 === 0 ? width + CACHE_LINE_FLOATS : width;
    return new Matrix(heap.reserve('f32', rows * stride), rows, width, stride);
  }

  rowRange(start: number, end: number): Matrix {
    const { cells, columns, stride } = this;
    return new Matrix(cells.slice(start * stride), end - start, columns, stride);
  }

  columnRange(start: number, end: number): Matrix {
    return new Matrix(this.cells.slice(start), this.rows, end - start, this.stride);
  }

  /** A copy of the cells, with no gaps between rows. */
  read(): Float32Array {
    const { rows, columns, stride } = this;
    const cells = this.cells.view();
    const values = new Float32Array(rows * columns);
    for (let row = 0; row < rows; row++) {
      values.set(cells.subarray(row * stride, row * stride + columns), row * columns);
    }
    return values;
  }

  write(values: Float32Array): void {
    const { rows, columns, stride } = this;
    const cells = this.cells.view();
    for (let row = 0; row < rows; row++) {
      cells.set(values.subarray(row * columns, (row + 1) * columns), row * stride);
    }
  }

  /** Sets the first `rows` by `columns` cells. */
  fill(cell: (row: number, column: number) => number, rows = this.rows, columns = this.columns): void {
    const cells = this.cells.view();
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) cells[row * this.stride + column] = cell(row, column);
    }
  }
}
