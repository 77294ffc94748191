// With hundreds of tags, nearly all of a feature's weights round to zero, so only the others are stored.

import type { ArrayReader } from '../../base/named-arrays.ts';
import type { AddRows, ByteRows } from './byte-rows.ts';

/** A row's cells lie from its start to the next row's. */
export type SparseRows = ByteRows & { starts: Uint32Array; columns: Uint16Array };

export function sparseRows({ values: cells, scales }: ByteRows): SparseRows {
  const width = cells.length / scales.length;
  let count = 0;
  for (let at = 0; at < cells.length; at++) if (cells[at] !== 0) count++;
  const [values, columns] = [new Int8Array(count), new Uint16Array(count)];
  const starts = new Uint32Array(scales.length + 1);
  for (let row = 0, next = 0; row < scales.length; starts[++row] = next) {
    for (let column = 0; column < width; column++) {
      if (cells[row * width + column] === 0) continue;
      values[next] = cells[row * width + column];
      columns[next++] = column;
    }
  }
  return { values, scales, starts, columns };
}

export function openSparseRows(read: ArrayReader): AddRows {
  const [values, scales] = [read('values', 'i8'), read('scales', 'f32')];
  const [starts, columns] = [read('starts', 'u32'), read('columns', 'u16')];
  return (target, rowOf) => {
    const cells = target.cells.view();
    for (let index = 0; index < target.rows; index++) {
      const row = rowOf(index);
      if (row < 0) continue;
      for (let at = starts[row]; at < starts[row + 1]; at++)
        cells[index * target.stride + columns[at]] += Math.fround(scales[row] * values[at]);
    }
  };
}
