import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Heap } from '../../src/kernels/heap.ts';
import { Matrix } from '../../src/kernels/matrix.ts';
import { NetworkKernels } from '../../src/kernels/network.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { roundMatrix } from '../../src/kernels/rounded-matrix.ts';

const heap = new Heap();
const kernels = new NetworkKernels(heap);
const random = randomStream(1);

function matrix(rows, columns, cell = () => 2 * random() - 1) {
  const made = Matrix.reserve(heap, rows, columns);
  made.fill(cell);
  return made;
}

const cellsOf = (source) => {
  const values = source.read();
  return (row, column) => values[row * source.columns + column];
};
const sum = (length, term) => Array.from({ length }, (_, index) => term(index)).reduce((a, b) => a + b, 0);

function expectCells(actual, wanted, tolerance = 1e-4) {
  const gaps = actual
    .read()
    .map((value, at) => Math.abs(value - wanted(Math.floor(at / actual.columns), at % actual.columns)));
  expect(gaps.reduce((a, b) => Math.max(a, b), 0)).toBeLessThan(tolerance);
}

describe('products equal their definitions', () => {
  const eights = fc.integer({ min: 1, max: 17 }).map((count) => 8 * count);
  const forShapes = (depths, check) =>
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 11 }), eights, depths, (...shape) =>
        heap.scoped(() => check(...shape)),
      ),
      { numRuns: 25 },
    );

  test('from + a b', () =>
    forShapes(fc.nat(300), (rows, columns, depth) => {
      const [a, b, c, bias] = [
        matrix(rows, depth),
        matrix(depth, columns),
        matrix(rows, columns),
        matrix(1, columns),
      ];
      kernels.multiply(c, a, b, bias);
      const [x, y, z] = [a, b, bias].map(cellsOf);
      expectCells(c, (i, j) => z(0, j) + sum(depth, (k) => x(i, k) * y(k, j)));
    }));

  test('the same with rounded weights', () =>
    forShapes(eights, (rows, columns, depth) => {
      const [a, b, c, bias] = [
        matrix(rows, depth),
        matrix(depth, columns),
        matrix(rows + 3, columns, () => 7),
        matrix(1, columns),
      ];
      kernels.multiply(c.rowRange(0, rows), a, roundMatrix(heap, b), bias);
      const [x, y, z] = [a, b, bias].map(cellsOf);
      expectCells(c, (i, j) => (i < rows ? z(0, j) + sum(depth, (k) => x(i, k) * y(k, j)) : 7), 4e-3);
    }));

  test('rounded sums do not overflow', () => {
    const c = matrix(1, 8);
    kernels.multiply(
      c,
      matrix(1, 4096, () => 1),
      roundMatrix(
        heap,
        matrix(4096, 8, () => 1),
      ),
    );
    expectCells(c, () => 4096, 0.01);
  });

  test('aᵀ b', () =>
    forShapes(fc.nat(300), (rows, columns, depth) => {
      const [a, b, c] = [matrix(depth, rows), matrix(depth, columns), matrix(rows, columns)];
      kernels.transposeMultiply(c, a, b);
      const [x, y] = [a, b].map(cellsOf);
      expectCells(c, (i, j) => sum(depth, (k) => x(k, i) * y(k, j)));
    }));

  test('c + a bᵀ', () =>
    forShapes(eights, (rows, columns, depth) => {
      const [a, b, c] = [matrix(rows, depth), matrix(columns, depth), matrix(rows, columns)];
      const [x, y, z] = [a, b, c].map(cellsOf);
      kernels.addTransposedProduct(c, a, b);
      expectCells(c, (i, j) => z(i, j) + sum(depth, (k) => x(i, k) * y(j, k)));
    }));
});

test('gather and scatter skip indices outside their range', () => {
  const indices = heap.copy(Int32Array.of(2, -1, 0, 2, 3));
  const source = matrix(5, 8, (row) => 10 ** row);
  const gathered = matrix(5, 8, () => 5);
  kernels.gather(gathered, source, indices);
  expectCells(gathered, (row) => [105, 5, 6, 105, 1005][row]);
  const scattered = matrix(2, 8, () => 0);
  kernels.scatter(scattered, 1, source, indices);
  expectCells(scattered, (row) => [0, 1001][row]);
});

test('tanh is within 1e-4 of the true one', () => {
  const input = (row, column) => (row * 8 + column - 400) / 40;
  const values = matrix(100, 8, input);
  kernels.activate(values, 'tanh');
  expectCells(values, (row, column) => Math.tanh(input(row, column)), 1.1e-4);
});

test('dropout takes its share, keeps the mean, and is the same in parts', () => {
  const [whole, parts] = [matrix(500, 40, () => 1), matrix(500, 40, () => 1)];
  kernels.dropOut(whole, 0.25, 7);
  kernels.dropOut(parts.rowRange(0, 123), 0.25, 7);
  kernels.dropOut(parts.rowRange(123, 500), 0.25, 7 + 123);
  const values = whole.read();
  expect(parts.read()).toEqual(values);
  expect(values.filter((value) => value === 0).length / values.length).toBeCloseTo(0.25, 1.7);
  expect(values.reduce((a, b) => a + b) / values.length).toBeCloseTo(1, 1.5);
});

test.each([false, true])('an LSTM run leftward follows its equations (rounded: %s)', (isRounded) => {
  const [length, units] = [5, 16];
  const [trace, states, weights] = [
    matrix(length, 5 * units),
    matrix(length, units),
    matrix(units, 3 * units),
  ];
  const [input, weight] = [trace, weights].map(cellsOf);
  const sigmoid = (x) => 1 / (1 + Math.exp(-x));
  const wanted = [];
  let [cells, state] = [Array(units).fill(0), Array(units).fill(0)];
  for (let token = length - 1; token >= 0; token--) {
    const gate = (part, unit) =>
      input(token, part * units + unit) + sum(units, (k) => state[k] * weight(k, part * units + unit));
    cells = cells.map(
      (cell, unit) => sigmoid(gate(0, unit)) * cell + (1 - sigmoid(gate(0, unit))) * Math.tanh(gate(2, unit)),
    );
    state = cells.map((cell, unit) => sigmoid(gate(1, unit)) * cell);
    wanted[token] = state;
  }
  kernels.recur(trace, states, isRounded ? roundMatrix(heap, weights) : weights, -1);
  expectCells(states, (token, unit) => wanted[token][unit]);
});

test("Adam's first step moves each weight by the rate, against its gradient", () => {
  const zeros = () => matrix(3, 8, () => 0);
  const moments = {
    values: zeros(),
    gradients: matrix(3, 8, (row) => [-20, 0, 0.5][row]),
    means: zeros(),
    squares: zeros(),
  };
  kernels.adam(moments, 0.1, 0, 1);
  expectCells(moments.values, (row) => [0.1, 0, -0.1][row]);
});

test('AdaGrad moves the named rows within their mask', () => {
  const table = matrix(2, 8, () => 0);
  const squares = heap.copy(Float32Array.of(9, 9));
  const mask = matrix(1, 8, (_, column) => Number(column < 4));
  kernels.adagrad(
    table,
    squares,
    matrix(2, 8, () => 2),
    heap.copy(Int32Array.of(-1, 1)),
    mask,
    1,
  );
  expect([...squares.view()]).toEqual([9, 25]);
  expectCells(table, (row, column) => (row === 1 && column < 4 ? -2 / 5 : 0));
});
