import fc from 'fast-check';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import { Heap } from '../../src/kernels/heap.ts';
import { Projection } from '../../src/kernels/projection.ts';
import { randomKeys } from '../../src/kernels/random.ts';
import { eigenpairs } from '../../src/reduce/eigen.ts';
import { Lanczos } from '../../src/reduce/lanczos.ts';
import { nearestRotation, orientation } from '../../src/reduce/rotation.ts';
import { readSlabs } from '../../src/reduce/scratch-files.ts';
import {
  distance,
  matrixOf,
  randomMatrix,
  randomRotation,
  skewOf,
  withSpectrum,
} from '../support/matrices.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const heap = new Heap();
const projection = new Projection(heap);
const slabsOf = (matrix) =>
  projection.matrix(matrix.rows, matrix.columns, (row, column) => matrix.get(row, column));
const readBack = (slabs, columns) => matrixOf(projection.table(slabs, slabs.height, columns));

test('eigenpairs are found, also where values repeat or the matrix is diagonal already', () => {
  const spectrum = fc.array(fc.integer({ min: -3, max: 5 }), { minLength: 1, maxLength: 25, size: 'max' });
  const property = fc.property(spectrum, fc.nat(), fc.boolean(), (values, seed, isDiagonal) => {
    const matrix = isDiagonal ? Matrix.diag(values) : withSpectrum(values, seed);
    const pairs = eigenpairs(heap, values.length, (row, column) => matrix.get(row, column));
    const sorted = values.toSorted((a, b) => b - a);
    expect(pairs.map(({ value }) => value)).toEqual(sorted.map((value) => expect.closeTo(value, 10)));
    const vectors = matrixOf(pairs.map(({ vector }) => vector)).transpose();
    expect(skewOf(vectors)).toBeLessThan(1e-12);
    expect(distance(matrix.mmul(vectors), vectors.clone().mulRowVector(sorted))).toBeLessThan(1e-12);
  });
  fc.assert(property);
});

test('the nearest rotation is that of a singular value decomposition, and a rotation at any rank', () => {
  const property = fc.property(fc.integer({ min: 1, max: 20 }), fc.nat(20), fc.nat(), (size, rank, seed) => {
    const kept = Array.from({ length: size }, (_, column) => +(column < rank));
    const matrix = randomMatrix(size, size, seed).mulRowVector(kept);
    const rotation = matrixOf(nearestRotation(heap, matrix.to2DArray()));
    expect(skewOf(rotation)).toBeLessThan(1e-5);
    // No rotation agrees with a matrix by more than the sum of its singular values.
    const best = new SingularValueDecomposition(matrix).diagonal.reduce((sum, value) => sum + value);
    expect(rotation.mul(matrix).sum()).toBeCloseTo(best, 6);
  });
  fc.assert(property);
});

test('rows get the same orientation however they were turned', () => {
  const rows = randomMatrix(200, 21);
  const landmarks = {
    keys: randomKeys(200),
    frequencies: new Float64Array(200).map((_, rank) => 200 - rank),
  };
  const [first, second] = [rows, rows.mmul(randomRotation(21, 2))]
    .map(slabsOf)
    .map((slabs) =>
      readBack(projection.mix(slabs, orientation(projection, slabs, Array(21).fill(2), landmarks)), 21),
    );
  expect(distance(first, second)).toBeLessThan(1e-3);
  expect(first.norm()).toBeCloseTo(2 * rows.norm(), 3);
});

test.each([
  ['falls slowly', 300, 20, (rank) => 1 / Math.sqrt(1 + rank), 20],
  ['has one value far above the rest', 300, 20, (rank) => (rank === 0 ? 1000 : 1 / (1 + rank)), 20],
  ['repeats a value more often than a block is wide', 300, 50, (rank) => +(rank < 150), 50],
  ['has fewer values than are asked for', 300, 20, (rank) => Math.max(0, 7 - rank), 7],
  ['is one value, far above rounding noise', 300, 20, (rank) => (rank === 0 ? 1e9 : 0), 1],
  ['is smaller than a block', 5, 20, (rank) => 5 - rank, 5],
  ['does not fill its last block', 70, 70, (rank) => 70 - rank, 70],
])('Lanczos solves a spectrum that %s', async (_, size, count, valueAt, found) => {
  const spectrum = Array.from({ length: size }, (_, rank) => valueAt(rank));
  const matrix = withSpectrum(spectrum);
  const multiply = async (path) => slabsOf(matrix.mmul(readBack(readSlabs(heap, path))));
  const lanczos = new Lanczos(
    projection,
    { keys: randomKeys(size), seed: 1, multiply },
    { scratch: scratch.path() },
  );
  const { values, vectors } = await lanczos.solve(count, () => {});
  expect(values.map((value, rank) => value / spectrum[rank])).toEqual(
    Array(found).fill(expect.closeTo(1, 2)),
  );
  const columns = readBack(vectors, found);
  expect(skewOf(columns)).toBeLessThan(0.01);
  const whitened = columns.divRowVector(values.map(Math.sqrt));
  expect(distance(whitened.transpose().mmul(matrix).mmul(whitened), Matrix.eye(found))).toBeLessThan(0.01);
});
