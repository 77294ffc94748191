// The eigenvectors of a small symmetric matrix: Householder reflections make it tridiagonal, and shifted QR steps
// diagonal. It runs on one thread while the others wait, and a library in plain JavaScript takes ten times as long.
import { DoubleRows } from '../kernels/double-rows.ts';
import type { Heap } from '../kernels/heap.ts';

export interface Eigenpair {
  value: number;
  vector: Float64Array;
}

interface Tridiagonal {
  diagonal: Float64Array;
  /** Cell `k` joins rows `k` and `k + 1`. */
  beside: Float64Array;
}

/** Leaves in each row of the matrix the unit normal of the reflection that cleared it. Row `spare` is overwritten. */
function tridiagonalize(rows: DoubleRows, spare: number): Tridiagonal {
  const size = rows.width;
  const [diagonal, beside] = [new Float64Array(size), new Float64Array(size)];
  const change = rows.row(spare);
  for (let done = 0; done < size; done++) {
    const [normal, from] = [rows.row(done), done + 1];
    diagonal[done] = normal[done];
    if (from === size) break;
    normal.fill(0, 0, from);
    beside[done] = (normal[from] > 0 ? -1 : 1) * Math.sqrt(rows.dot(done, done));
    normal[from] -= beside[done];
    rows.normalize(done);
    change.fill(0);
    for (let row = from; row < size; row++) change[row] = rows.dot(row, done, from);
    rows.add(spare, done, -rows.dot(spare, done));
    for (let row = from; row < size; row++) {
      rows.add(row, spare, -2 * normal[row], from);
      rows.add(row, done, -2 * change[row], from);
    }
  }
  return { diagonal, beside };
}

/** Replaces the normals by the product of their reflections. */
function multiplyReflections(rows: DoubleRows): void {
  const size = rows.width;
  for (let first = size - 1; first >= 0; first--) {
    rows.row(first).fill(0)[first] = 1;
    for (let row = first; first > 0 && row < size; row++) {
      rows.add(row, first - 1, -2 * rows.dot(row, first - 1, first), first);
    }
  }
}

/** One QR step with Wilkinson's shift on the rows `first` to `last`, which chases a bulge down the diagonal. */
function sweep({ diagonal, beside }: Tridiagonal, first: number, last: number, vectors: DoubleRows): void {
  const half = (diagonal[last - 1] - diagonal[last]) / 2;
  const square = beside[last - 1] * beside[last - 1];
  const shift = diagonal[last] - square / (half + (half < 0 ? -1 : 1) * Math.sqrt(half * half + square));
  let lead = diagonal[first] - shift;
  let bulge = beside[first];
  for (let row = first; row < last; row++) {
    const length = Math.sqrt(lead * lead + bulge * bulge);
    const cosine = length > 0 ? lead / length : 1;
    const sine = length > 0 ? bulge / length : 0;
    if (row > first) beside[row - 1] = length;
    const mixed = sine * (diagonal[row + 1] - diagonal[row]) + 2 * cosine * beside[row];
    diagonal[row] += sine * mixed;
    diagonal[row + 1] -= sine * mixed;
    lead = beside[row] = cosine * mixed - beside[row];
    bulge = sine * beside[row + 1];
    beside[row + 1] *= cosine;
    vectors.rotate(row, row + 1, cosine, sine);
  }
}

function diagonalize(matrix: Tridiagonal, vectors: DoubleRows): void {
  const { diagonal, beside } = matrix;
  const negligible = Number.EPSILON * Math.max(...diagonal.map(Math.abs), ...beside.map(Math.abs));
  for (let last = diagonal.length - 1; last > 0; ) {
    let first = last;
    while (first > 0 && Math.abs(beside[first - 1]) > negligible) first--;
    if (first === last) last--;
    else sweep(matrix, first, last, vectors);
  }
}

/** The `count` pairs of the highest values, highest first. Only cells with `column <= row` are asked for. */
export function eigenpairs(
  heap: Heap,
  size: number,
  cell: (row: number, column: number) => number,
  count = size,
): Eigenpair[] {
  return heap.scoped(() => {
    const rows = new DoubleRows(heap, size + 1, size);
    const views = Array.from({ length: size }, (_, row) => rows.row(row));
    for (let row = 0; row < size; row++) {
      for (let column = 0; column <= row; column++)
        views[row][column] = views[column][row] = cell(row, column);
    }
    const matrix = tridiagonalize(rows, size);
    multiplyReflections(rows);
    diagonalize(matrix, rows);
    return Array.from(matrix.diagonal, (value, row) => ({ value, row }))
      .sort((a, b) => b.value - a.value)
      .slice(0, count)
      .map(({ value, row }) => ({ value, vector: views[row].slice() }));
  });
}
