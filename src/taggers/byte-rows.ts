// A table is stored as a byte a cell and a scale a row: a quarter of the size, and as accurate a tagger.
import type { Matrix } from '../kernels/matrix.ts';
import type { Indices, NetworkKernels } from '../kernels/network.ts';
import type { ArrayReader } from './tagger.ts';

export type ByteRows = {
  values: Int8Array;
  scales: Float32Array;
};

export const emptyByteRows = (rows: number, columns: number): ByteRows => ({
  values: new Int8Array(rows * columns),
  scales: new Float32Array(rows),
});

/** Rounds the rows of `source` into the table, from row `first` on. */
export function roundRows({ values, scales }: ByteRows, first: number, source: Matrix): void {
  const { columns } = source;
  const cells = source.cells.view();
  for (let row = 0; row < source.rows; row++) {
    const from = row * source.stride;
    const to = (first + row) * columns;
    let greatest = 0;
    for (let column = 0; column < columns; column++) {
      const size = Math.abs(cells[from + column]);
      if (size > greatest) greatest = size;
    }
    scales[first + row] = greatest / 127;
    const factor = 127 / (greatest || 1);
    for (let column = 0; column < columns; column++) {
      values[to + column] = ((cells[from + column] * factor + 128.5) | 0) - 128;
    }
  }
}

/** Adds the row that each index names to that row of `target`; a negative index adds nothing. */
export type AddRows = (target: Matrix, indices: Indices) => void;

export function openByteRows(kernels: NetworkKernels, read: ArrayReader): AddRows {
  const values = kernels.heap.copy(read('values', 'i8'));
  const scales = kernels.heap.copy(read('scales', 'f32'));
  return (target, indices) => kernels.gatherBytes(target, values, scales, indices);
}
