import type { Matrix } from '../kernels/cosine.ts';

/** The numbers of a vector table, in memory or still on disk. */
export interface Rows extends Matrix {
  /** Rows `start` to `end`, which the caller must not change. */
  read(start: number, end: number): Float32Array;
}

export function rowsInMemory(values: Float32Array, dimensions: number): Rows {
  const read = (start: number, end: number): Float32Array =>
    values.subarray(start * dimensions, end * dimensions);
  return {
    count: values.length / dimensions,
    dimensions,
    read,
    readInto: (target, start) => target.set(read(start, start + target.length / dimensions)),
  };
}

export function chosenRows(rows: Rows, chosen: readonly number[]): Rows {
  const { dimensions } = rows;
  const readInto = (target: Float32Array, first: number): void => {
    const count = target.length / dimensions;
    // Rows that follow one another are read at once.
    for (let start = 0, end = 1; start < count; start = end++) {
      while (end < count && chosen[first + end] === chosen[first + end - 1] + 1) end++;
      rows.readInto(target.subarray(start * dimensions, end * dimensions), chosen[first + start]);
    }
  };
  const read = (start: number, end: number): Float32Array => {
    if (end === start + 1) return rows.read(chosen[start], chosen[start] + 1);
    const values = new Float32Array((end - start) * dimensions);
    readInto(values, start);
    return values;
  };
  return { count: chosen.length, dimensions, read, readInto };
}

/** A vector scaled to length 1; a vector of zeros stays as it is. */
export function unitVector(vector: ArrayLike<number>): Float64Array {
  const unit = new Float64Array(vector);
  let square = 0;
  for (let index = 0; index < unit.length; index++) square += unit[index] * unit[index];
  const length = Math.sqrt(square) || 1;
  for (let index = 0; index < unit.length; index++) unit[index] /= length;
  return unit;
}

/** The cosine of a unit vector and any other; 0 if that is all zeros. */
export function cosine(direction: Float64Array, vector: Float32Array | Float64Array): number {
  let dot = 0;
  let square = 0;
  for (let index = 0; index < vector.length; index++) {
    dot += direction[index] * vector[index];
    square += vector[index] * vector[index];
  }
  return square > 0 ? Math.max(-1, Math.min(1, dot / Math.sqrt(square))) : 0;
}
