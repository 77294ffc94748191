import { fileError } from '../base/errors.ts';
import type { Matrix } from '../kernels/cosine.ts';

/** The numbers of a vector table, in memory or still on disk. */
export interface Rows extends Matrix {
  /** Set where that is known without a look at them. */
  readonly hasNoZeroRow?: boolean;
}

export const MAX_DIMENSIONS = 2 ** 16;
/** The most that a typed array holds on Node 20. */
const MAX_VALUES = 2 ** 32 - 1;
const VALUES_A_LOOK = 2 ** 16;

export function allocateRows(name: string, count: number, dimensions: number): Float32Array {
  if (!(dimensions >= 1 && dimensions <= MAX_DIMENSIONS)) {
    throw fileError(name, `${dimensions} dimensions, where 1 to ${MAX_DIMENSIONS} are possible.`);
  }
  try {
    if (count * dimensions <= MAX_VALUES) return new Float32Array(count * dimensions);
  } catch {
    // The system refused the memory, which the message below covers.
  }
  throw fileError(
    name,
    `${count} × ${dimensions} numbers do not fit in memory. Check the header, or cut the table down with "halvec export" and \`top\`.`,
  );
}

export const rowsInMemory = (values: Float32Array, dimensions: number): Rows => ({
  count: values.length / dimensions,
  dimensions,
  read: (start, end) => values.subarray(start * dimensions, end * dimensions),
});

export function chosenRows(rows: Rows, chosen: readonly number[]): Rows {
  const { dimensions } = rows;
  const read = (first: number, last: number): Float32Array => {
    let values: Float32Array | undefined;
    // Rows that follow one another are read at once.
    for (let start = first, end = first + 1; start < last; start = end++) {
      while (end < last && chosen[end] === chosen[end - 1] + 1) end++;
      const run = rows.read(chosen[start], chosen[start] + end - start);
      if (end - start === last - first) return run;
      values ??= new Float32Array((last - first) * dimensions);
      values.set(run, (start - first) * dimensions);
    }
    return values ?? new Float32Array();
  };
  return { count: chosen.length, dimensions, read, hasNoZeroRow: rows.hasNoZeroRow };
}

/** The places of the rows that are all zeros. */
export function zeroRowsIn(values: Float32Array, dimensions: number): number[] {
  const zeros: number[] = [];
  for (let start = 0; start < values.length; start += dimensions) {
    let at = start;
    while (at < start + dimensions && values[at] === 0) at++;
    if (at === start + dimensions) zeros.push(start / dimensions);
  }
  return zeros;
}

/** The same for rows that may be on disk. */
export function zeroRowsOf(rows: Rows): Set<number> {
  const zeros = new Set<number>();
  const blockRows = Math.ceil(VALUES_A_LOOK / rows.dimensions);
  for (let start = 0; start < rows.count && !rows.hasNoZeroRow; start += blockRows) {
    const block = rows.read(start, Math.min(rows.count, start + blockRows));
    for (const row of zeroRowsIn(block, rows.dimensions)) zeros.add(start + row);
  }
  return zeros;
}

export const rowsExcept = (count: number, leftOut: Set<number>): number[] =>
  Array.from({ length: count }, (_, row) => row).filter((row) => !leftOut.has(row));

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
