import type { Block, Heap } from './heap.ts';
import type { Matrix } from './matrix.ts';

/** The longest row that the kernels round. */
export const MAX_ROUNDED_ROWS = 4096;

/** Weights that no longer change, as whole multiples of `step`, laid out as `assembly/network/rounded.ts` says. */
export interface RoundedMatrix {
  cells: Block<'i16'>;
  step: number;
  /** Neither side of a product exceeds this many steps, so no sum overflows 32 bits. */
  limit: number;
}

export function roundMatrix(heap: Heap, matrix: Matrix): RoundedMatrix {
  const { rows, columns } = matrix;
  if (rows > MAX_ROUNDED_ROWS) throw new RangeError(`cannot round a matrix of ${rows} rows`);
  const values = matrix.read();
  const limit = Math.floor(Math.sqrt(2 ** 31 / (rows + 8)));
  const step = values.reduce((greatest, value) => Math.max(greatest, Math.abs(value)), 1e-9) / limit;
  const cells = heap.reserve('i16', rows * columns);
  const rounded = cells.view();
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const at = (column & ~7) * rows + (row & ~1) * 8 + (column & 7) * 2 + (row & 1);
      rounded[at] = Math.round(values[row * columns + column] / step);
    }
  }
  return { cells, step, limit };
}
