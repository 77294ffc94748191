// Cosines leave the orientation of vectors free, and principal axes of nearly equal length turn at the least change
// of the text. So the orientation is settled apart: by fixed random directions of words, or by another table.
import { DoubleRows } from '../kernels/double-rows.ts';
import type { Heap } from '../kernels/heap.ts';
import type { Projection, Slabs } from '../kernels/projection.ts';
import { randomStream } from '../kernels/random.ts';
import { eigenpairs } from './eigen.ts';
import { keyedMatrix } from './word-keys.ts';

/** So many rows settle an orientation. */
export const ORIENTING_ROWS = 10_000;
/** Below this share of the longest, an image is rounding noise. */
const NOISE = 1e-9;

/** The rotation or reflection that is nearest to a square matrix: the orthogonal factor of its polar form. */
export function nearestRotation(heap: Heap, matrix: ArrayLike<number>[]): Float64Array[] {
  const size = matrix.length;
  return heap.scoped(() => {
    const rows = new DoubleRows(heap, 3 * size + 1, size);
    const [images, rotation, spare] = [size, 2 * size, 3 * size];
    for (const [row, values] of matrix.entries()) rows.row(row).set(values);
    const axes = eigenpairs(heap, size, (row, column) => rows.dot(row, column));
    const random = randomStream(size);
    for (const [index, { vector }] of axes.entries()) {
      const image = images + index;
      for (let row = 0; row < size; row++) rows.add(image, row, vector[row]);
      // A singular matrix leaves some directions open, and this settles them.
      rows.row(spare).set(vector.map(() => random() - 0.5));
      rows.add(image, spare, NOISE * (Math.sqrt(axes[0].value) || 1));
      for (let earlier = images; earlier < image; earlier++)
        rows.add(image, earlier, -rows.dot(image, earlier));
      rows.normalize(image);
      for (let row = 0; row < size; row++) rows.add(rotation + row, image, vector[row]);
    }
    return matrix.map((_, row) => rows.row(rotation + row).slice());
  });
}

/** Rows that stand for words. */
export interface Landmarks {
  keys: Uint32Array;
  frequencies: Float64Array;
}

/**
 * The matrix that scales each column of `rows`, and then turns the rows as near as can be to their words' own random
 * directions. No seed enters, and the result changes smoothly with the rows, whatever orientation they came in.
 */
export function orientation(
  projection: Projection,
  rows: Slabs,
  scales: number[],
  { keys, frequencies }: Landmarks,
): Slabs {
  const size = scales.length;
  const agreement = projection.heap.scoped(() => {
    const count = Math.min(ORIENTING_ROWS, keys.length);
    const directions = keyedMatrix(projection, keys.subarray(0, count), size);
    // The rows of frequent words move least.
    projection.scaleRows(directions, Float32Array.from(frequencies.subarray(0, count), Math.sqrt));
    return projection.table(projection.cross(rows, directions), size, size);
  });
  const scaled = agreement.map((values, row) => values.map((value) => value * scales[row]));
  const rotation = nearestRotation(projection.heap, scaled);
  return projection.matrix(size, size, (row, column) => scales[row] * rotation[row][column]);
}
