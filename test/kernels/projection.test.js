import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Heap } from '../../src/kernels/heap.ts';
import { Projection } from '../../src/kernels/projection.ts';
import { randomKeys, randomStream } from '../../src/kernels/random.ts';

const heap = new Heap();
const projection = new Projection(heap);
const size = fc.integer({ min: 1, max: 40 });

const table = (height, width, cell) =>
  Array.from({ length: height }, (_, i) => Array.from({ length: width }, (_, j) => cell(i, j)));
const transpose = (a) => table(a[0].length, a.length, (i, j) => a[j][i]);
const times = (a, b) =>
  table(a.length, b[0].length, (i, j) => a[i].reduce((sum, value, k) => sum + value * b[k][j], 0));

const slabsOf = (matrix) => projection.matrix(matrix.length, matrix[0].length, (i, j) => matrix[i][j]);

function sparseOf(matrix) {
  const cells = matrix.map((row) => [...row.entries()].filter(([, value]) => value !== 0));
  const starts = [0];
  for (const row of cells) starts.push(starts.at(-1) + row.length);
  return {
    starts: heap.copy(Uint32Array.from(starts)),
    columns: heap.copy(Uint16Array.from(cells.flat(), ([column]) => column)),
    values: heap.copy(Float32Array.from(cells.flat(), ([, value]) => value)),
  };
}

test('products equal plain ones, at sizes that fill no lane', () => {
  const property = fc.property(size, size, size, fc.nat(), (rows, inner, width, seed) => {
    const random = randomStream(seed);
    // Small whole numbers, so that single precision is exact.
    const digit = () => Math.floor(random() * 10);
    const sparse = table(rows, inner, () => (random() < 0.5 ? digit() : 0));
    const dense = table(inner, width, digit);
    heap.scoped(() => {
      const product = projection.multiply(sparseOf(sparse), slabsOf(dense));
      const expected = times(sparse, dense);
      expect([...projection.rows(product, width).view()]).toEqual(expected.flat());
      const sum = projection.zeros(inner, width);
      projection.addTransposedProduct(sparseOf(sparse), product, sum);
      projection.add(sum, slabsOf(dense));
      const back = times(transpose(sparse), expected).flat();
      expect([...projection.rows(sum, width).view()]).toEqual(
        back.map((value, at) => value + dense.flat()[at]),
      );
      const gram = projection.gram(product).slice(0, width);
      expect(gram.map((row) => row.slice(0, width))).toEqual(times(transpose(expected), expected));
      projection.scaleRows(product, Float32Array.from(expected.keys()));
      expect([...projection.rows(product, width).view()]).toEqual(
        expected.flatMap((row, i) => row.map((value) => i * value)),
      );
    });
  });
  fc.assert(property, { numRuns: 40 });
});

test('dense products equal plain ones, over more rows than one call takes', () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 300 }),
    size,
    size,
    fc.nat(),
    (rows, inner, width, seed) => {
      const random = randomStream(seed);
      const digit = () => Math.floor(random() * 10);
      const [tall, mixes, square] = [
        table(rows, inner, digit),
        table(inner, width, digit),
        table(inner, inner, digit),
      ];
      const read = (...what) => projection.table(...what).map((row) => [...row]);
      heap.scoped(() => {
        const matrix = projection.setRows(heap.copy(Float32Array.from(tall.flat())), inner);
        const [product, expected] = [projection.mix(matrix, slabsOf(mixes)), times(tall, mixes)];
        expect(read(product, rows, width)).toEqual(expected);
        expect(read(projection.cross(matrix, product), inner, width)).toEqual(
          times(transpose(tall), expected),
        );
        projection.addMixed(product, matrix, slabsOf(mixes), -1);
        expect(product.values.view().some(Boolean)).toBe(false);
        projection.mixInPlace(matrix, slabsOf(square));
        expect(read(matrix, rows, inner)).toEqual(times(tall, square));
      });
    },
  );
  fc.assert(property, { numRuns: 20 });
});

const cellsOf = (columns, counts) => ({
  columns: heap.copy(Uint32Array.from(columns)),
  counts: heap.copy(Float32Array.from(counts)),
});

test('weights follow the formula', () => {
  const cell = fc.tuple(fc.integer({ min: 1, max: 1e6 }), fc.integer({ min: 1, max: 1e7 }));
  const property = fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
    const counts = cells.map(([count]) => count);
    const rowSum = counts.reduce((sum, count) => sum + count);
    const target = {
      columns: heap.zeros('u16', cells.length + 1),
      values: heap.zeros('f32', cells.length + 1),
    };
    projection.weigh(
      cellsOf(cells.keys(), counts),
      heap.copy(Float32Array.from(cells, ([, scale]) => scale)),
      target,
      1,
    );
    expect([...target.columns.view()]).toEqual([0, ...cells.keys()]);
    for (const [at, [count, scale]] of cells.entries()) {
      expect(target.values.view()[at + 1]).toBeCloseTo(Math.log1p((count / rowSum) * scale), 5);
    }
  });
  fc.assert(property);
});

test('sign vectors are linear, shared by both sides, seeded and nearly orthogonal', () => {
  const keys = heap.copy(randomKeys(50));
  const signs = (column, seed = 1) => [...projection.projectOnSigns(cellsOf([column], [1]), keys, seed, 999)];
  const cosine = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0) / a.length;
  expect(new Set(signs(0))).toEqual(new Set([1, -1]));
  expect(signs(7)).toEqual(signs(6));
  const mixed = projection.projectOnSigns(cellsOf([2, 9], [3, 5]), keys, 1, 999);
  const [first, second] = [signs(2), signs(9)];
  expect([...mixed]).toEqual(first.map((sign, at) => 3 * sign + 5 * second[at]));
  for (let word = 1; word < 50; word++)
    expect(Math.abs(cosine(signs(0), signs(2 * word)))).toBeLessThan(0.13);
  expect(Math.abs(cosine(signs(0), signs(0, 2)))).toBeLessThan(0.13);
});
