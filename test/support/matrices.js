import { Matrix, QrDecomposition } from 'ml-matrix';
import { randomStream } from '../../src/kernels/random.ts';

export function randomMatrix(height, width, seed = 1) {
  const random = randomStream(seed);
  return Matrix.rand(height, width, { random: () => random() - 0.5 });
}

export const randomRotation = (size, seed) =>
  new QrDecomposition(randomMatrix(size, size, seed)).orthogonalMatrix;

/** A symmetric matrix with these eigenvalues. */
export function withSpectrum(values, seed) {
  const axes = randomRotation(values.length, seed);
  return axes.clone().mulRowVector(values).mmul(axes.transpose());
}

export const matrixOf = (rows) => new Matrix(rows.map((row) => [...row]));
export const distance = (first, second) => first.clone().sub(second).abs().max();
/** How far a matrix's columns are from orthonormal. */
export const skewOf = (matrix) => distance(matrix.transpose().mmul(matrix), Matrix.eye(matrix.columns));
