// A table is stored as a byte a cell and a scale a row: a quarter of the size, and as accurate a tagger.

import type { Matrix } from '../../kernels/matrix.ts';
import type { NetworkKernels } from '../../kernels/network.ts';
import { BATCH_TOKENS } from '../decoding/batching.ts';

export type ByteRows = {
  values: Int8Array;
  scales: Float32Array;
};

export const emptyByteRows = (rows: number, columns: number): ByteRows => ({
  values: new Int8Array(rows * columns),
  scales: new Float32Array(rows),
});

/** Rounds one row of numbers into the table. */
export function roundRow({ values, scales }: ByteRows, row: number, cells: Float32Array): void {
  const columns = cells.length;
  let greatest = 0;
  for (let column = 0; column < columns; column++) {
    const size = Math.abs(cells[column]);
    if (size > greatest) greatest = size;
  }
  scales[row] = greatest / 127;
  const factor = 127 / (greatest || 1);
  for (let column = 0; column < columns; column++)
    values[row * columns + column] = ((cells[column] * factor + 128.5) | 0) - 128;
}

/** Rounds the rows of `source` into the table, from row `first` on. */
export function roundRows(table: ByteRows, first: number, { cells, rows, columns, stride }: Matrix): void {
  const view = cells.view();
  for (let row = 0; row < rows; row++)
    roundRow(table, first + row, view.subarray(row * stride, row * stride + columns));
}

/** Adds to each of up to `BATCH_TOKENS` rows of `target` the table's row that `rowOf` gives; -1 adds nothing. */
export type AddRows = (target: Matrix, rowOf: (index: number) => number) => void;

/** Reads a table where it lies in the model, four cells to a word. */
export interface RowReader {
  scales: Float32Array;
  /** The words of a row. */
  width: number;
  copy(row: number, target: Int32Array, start: number): void;
}

export function byteReader({ values, scales }: ByteRows): RowReader {
  const words = new Int32Array(values.buffer, values.byteOffset, values.length / 4);
  const width = words.length / scales.length;
  return {
    scales,
    width,
    copy(row, target, start) {
      for (let word = 0; word < width; word++) target[start + word] = words[row * width + word];
    },
  };
}

export function readRow({ width, copy }: RowReader, row: number): Int8Array {
  const words = new Int32Array(width);
  copy(row, words, 0);
  return new Int8Array(words.buffer);
}

/** Only the rows asked for are copied to the kernel. */
export function openByteRows(kernels: NetworkKernels, { scales, width, copy }: RowReader): AddRows {
  const bytes = kernels.heap.reserve('i8', BATCH_TOKENS * width * 4);
  const staged = {
    scales: kernels.heap.reserve('f32', BATCH_TOKENS),
    places: kernels.heap.reserve('i32', BATCH_TOKENS),
  };
  return (target, rowOf) => {
    const stagedWords = new Int32Array(bytes.view().buffer, bytes.address, BATCH_TOKENS * width);
    const [stagedScales, places] = [staged.scales.view(), staged.places.view()];
    for (let index = 0; index < target.rows; index++) {
      const row = rowOf(index);
      places[index] = row < 0 ? -1 : index;
      if (row < 0) continue;
      stagedScales[index] = scales[row];
      copy(row, stagedWords, index * width);
    }
    kernels.gatherBytes(target, bytes, staged.scales, staged.places);
  };
}
