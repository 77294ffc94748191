import { EigenvalueDecomposition } from 'ml-matrix';
import { type Projection, SLAB_WIDTH, type Slabs, slabbedWidth, slabIndex } from '../kernels/projection.ts';
import { randomStream } from '../kernels/random.ts';

/** Below this share of the largest, a squared singular value is single precision's rounding noise. */
const NOISE = 1e-11;
const ROWS_A_PRODUCT = 1024;

export function randomBasis(projection: Projection, height: number, width: number, seed: number): Slabs {
  const basis = projection.zeros(height, width);
  const values = basis.values.view();
  const random = randomStream(seed);
  for (let index = 0; index < values.length; index++) values[index] = random() - 0.5;
  return basis;
}

/** One of a matrix's principal axes: its singular value, and the mix of columns that points along it. */
export interface Axis {
  length: number;
  mix: number[];
}

/** The axes that `matrix` really spans, longest first. */
export function principalAxes(projection: Projection, matrix: Slabs): Axis[] {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(projection.gram(matrix), {
    assumeSymmetric: true,
  });
  const floor = NOISE * Math.max(0, ...realEigenvalues);
  return realEigenvalues
    .flatMap((value, index) =>
      value > floor ? { length: Math.sqrt(value), mix: eigenvectorMatrix.getColumn(index) } : [],
    )
    .sort((a, b) => b.length - a.length);
}

/** Overwrites `matrix` with a column for each of its axes, of length `length(axis)`. */
export function alongAxes(
  projection: Projection,
  matrix: Slabs,
  axes: Axis[],
  length: (axis: Axis) => number,
): Slabs {
  const { heap } = projection;
  const { height, width } = matrix;
  const resultWidth = slabbedWidth(axes.length);
  const result = { height, width: resultWidth, values: matrix.values.slice(0, height * resultWidth) };
  heap.scoped(() => {
    const mixes = projection.zeros(width, axes.length);
    const weights = mixes.values.view();
    for (const [column, axis] of axes.entries()) {
      const scale = length(axis) / axis.length;
      for (let row = 0; row < width; row++) weights[slabIndex(width, row, column)] = axis.mix[row] * scale;
    }
    // Dense rows are sparse rows with every column present, so the one product kernel serves.
    const starts = heap.copy(new Uint32Array(ROWS_A_PRODUCT + 1).map((_, row) => row * width));
    const columns = heap.copy(new Uint16Array(ROWS_A_PRODUCT * width).map((_, cell) => cell % width));
    for (let from = 0; from < height; from += ROWS_A_PRODUCT) {
      heap.scoped(() => {
        const count = Math.min(ROWS_A_PRODUCT, height - from);
        const values = projection.rows(matrix, width, from, from + count);
        const product = projection.multiply({ starts: starts.slice(0, count + 1), columns, values }, mixes);
        for (let column = 0; column < result.width; column += SLAB_WIDTH) {
          const slab = product.values.slice(column * count, (column + SLAB_WIDTH) * count);
          result.values.view().set(slab.view(), slabIndex(height, from, column));
        }
      });
    }
  });
  return result;
}
