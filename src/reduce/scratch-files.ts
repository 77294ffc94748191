// The files through which the jobs of a reduction pass their work on.

import { readContainer, writeContainer } from '../io/container-file.ts';
import { scratchFormat } from '../io/scratch.ts';
import type { Range } from '../jobs/ranges.ts';
import type { Heap } from '../kernels/heap.ts';
import type { Slabs, SparseRows } from '../kernels/projection.ts';

const WEIGHTS = scratchFormat('weighted rows');
const SLABS = scratchFormat('dense matrix');
const VECTOR_ROWS = scratchFormat('vector rows');
const VALUES_A_READ = 2 ** 20;

/** A file of the weighted rows of a range of words. */
export interface WeightBlock extends Range {
  path: string;
}

export const writeWeights = (path: string, { starts, columns, values }: SparseRows): Promise<void> =>
  writeContainer(
    path,
    WEIGHTS,
    {},
    { starts: starts.view(), columns: columns.view(), values: values.view() },
  );

/** The rows of a block that lie in `range`. */
export function readWeights(heap: Heap, block: WeightBlock, range: Range = block): SparseRows {
  const [first, last] = [Math.max(block.start, range.start), Math.min(block.end, range.end)];
  return readContainer(block.path, WEIGHTS, (file) => {
    const starts = file.array('starts', 'u32', first - block.start, last - block.start + 1);
    const cells = starts[last - first] - starts[0];
    const [columns, values] = [heap.reserve('u16', cells), heap.reserve('f32', cells)];
    file.readInto('columns', columns.view(), starts[0]);
    file.readInto('values', values.view(), starts[0]);
    return { starts: heap.copy(starts.map((start) => start - starts[0])), columns, values };
  });
}

export const writeSlabs = (path: string, { height, width, values }: Slabs): Promise<void> =>
  writeContainer(path, SLABS, { height, width }, { values: values.view() });

export function readSlabs(heap: Heap, path: string): Slabs {
  return readContainer<Omit<Slabs, 'values'>, Slabs>(path, SLABS, (file) => {
    const { height, width } = file.header.meta;
    const values = heap.reserve('f32', height * width);
    file.readInto('values', values.view());
    return { height, width, values };
  });
}

export const writeVectorRows = (path: string, parts: Iterable<Float32Array> | AsyncIterable<Float32Array>) =>
  writeContainer(path, VECTOR_ROWS, {}, { rows: { type: 'f32', parts } });

/** The whole rows of several such files, in parts that do not depend on where the files end. Each is valid until the next. */
export function* readVectorRows(paths: string[], dimensions: number): Generator<Float32Array> {
  const part = new Float32Array(VALUES_A_READ - (VALUES_A_READ % dimensions));
  let filled = 0;
  for (const path of paths) {
    const { length } = readContainer(path, VECTOR_ROWS, (file) => file.header.arrays.rows);
    for (let start = 0; start < length; ) {
      const piece = part.subarray(filled, filled + length - start);
      readContainer(path, VECTOR_ROWS, (file) => file.readInto('rows', piece, start));
      start += piece.length;
      filled = (filled + piece.length) % part.length;
      if (filled === 0) yield part;
    }
  }
  if (filled > 0) yield part.subarray(0, filled);
}
