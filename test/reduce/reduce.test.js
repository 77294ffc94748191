import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import { build } from '../../src/api/build.ts';
import { loadVectors } from '../../src/api/load-vectors.ts';
import { countNaively, randomParagraphs, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();

async function vectorsOf(text, options) {
  const output = scratch.path();
  await build({ inputs: [scratch.file(text)], output, ...options });
  return loadVectors(output);
}

const rowsOf = (vectors, words) => new Matrix(words.map((word) => [...vectors.vector(word)]));
const innerProducts = (matrix) => matrix.mmul(matrix.transpose());

test('vectors are those of an exact decomposition of the weighted counts', async () => {
  const paragraphs = randomParagraphs({ paragraphs: 1500, words: 120 });
  const entries = countNaively(paragraphs, { window: 5, minCount: 5 });
  const columns = entries.flatMap(({ word }) => [`<${word}`, `>${word}`]);
  const counts = new Matrix(entries.map(({ row }) => columns.map((column) => row[column] ?? 0)));
  const shares = new Matrix([counts.sum('column')]).pow(0.75);
  shares.div(shares.sum());
  const weights = counts.clone().divColumnVector(counts.sum('row')).divRowVector(shares).log1p();
  const { leftSingularVectors, diagonal } = new SingularValueDecomposition(weights, { autoTranspose: true });
  const exact = leftSingularVectors
    .subMatrix(0, entries.length - 1, 0, 4)
    .mulRowVector(diagonal.slice(0, 5).map(Math.sqrt));

  const vectors = await vectorsOf(textOf(paragraphs), { dim: 5 });
  const ours = rowsOf(
    vectors,
    entries.map(({ word }) => word),
  );
  // Inner products do not depend on the sign of an axis.
  const difference = innerProducts(ours).sub(innerProducts(exact));
  expect(difference.norm() / innerProducts(exact).norm()).toBeLessThan(0.02);
});

test('the paper preset keeps the angles between rows of raw counts, and adds its three random vectors', async () => {
  const paragraphs = randomParagraphs({ paragraphs: 1500, words: 400 });
  const entries = countNaively(paragraphs, { window: 5, minCount: 5 });
  const words = entries.map(({ word }) => word);
  const counts = new Matrix(
    entries
      .slice(0, 40)
      .map(({ row }) => words.map((word) => (row[`<${word}`] ?? 0) + (row[`>${word}`] ?? 0))),
  );
  const cosines = innerProducts(counts.divColumnVector(innerProducts(counts).diag().map(Math.sqrt)));

  const vectors = await vectorsOf(textOf(paragraphs), {
    preset: 'paper',
    minCount: 5,
    foldDigits: false,
    dim: 300,
  });
  expect(
    innerProducts(rowsOf(vectors, words.slice(0, 40)))
      .sub(cosines)
      .abs()
      .max(),
  ).toBeLessThan(0.1);
  const extras = innerProducts(rowsOf(vectors, ['*rare*', '*left*', '*right*']));
  expect(extras.sub(Matrix.eye(3)).abs().max()).toBeLessThan(0.2);
});

test.each(['default', 'paper'])(
  '%s vectors depend on the seed, and not on threads or memory',
  async (preset) => {
    const inputs = [1, 2, 3].map((seed) =>
      scratch.file(textOf(randomParagraphs({ paragraphs: 12_000, words: 12_000, seed }))),
    );
    const fileOf = async (options) => {
      const output = scratch.path();
      await build({ inputs, output, preset, minCount: 5, foldDigits: false, dim: 20, ...options });
      return readFileSync(join(output, 'vectors.halvec'));
    };
    const reference = await fileOf({ threads: 1, memory: '256M' });
    expect(reference.equals(await fileOf({ threads: 3, memory: '2G' }))).toBe(true);
    expect(reference.subarray(-4096).equals((await fileOf({ seed: 2 })).subarray(-4096))).toBe(false);
  },
);

test('a tiny corpus gets the dimensions that it can fill, and finite values', async () => {
  const vectors = await vectorsOf('o gato dorme\no cão dorme\nsozinho\n'.repeat(5));
  // The rows of gato and cão are equal, and sozinho has no neighbour at all.
  expect([vectors.size, vectors.dimensions]).toEqual([5, 3]);
  expect(vectors.readRows().every(Number.isFinite)).toBe(true);
  expect(vectors.similarity('gato', 'cão')).toBeCloseTo(1);
});

test.each([
  ['o gato dorme\n'.repeat(5), { dim: 50 }, /3 words fills only 3 dimensions, not 50\. Lower --dim/],
  ['o gato dorme\n'.repeat(5), { dim: 50, preset: 'paper', minCount: 1 }, /Lower --dim/],
  ['o gato dorme\n', {}, /no word occurs 5 times.*--min-count/],
  ['gato\ncão\n'.repeat(5), {}, /no two counted words share a paragraph/],
  ['gato\ncão\n'.repeat(50), { preset: 'paper' }, /no two counted words share a paragraph/],
])('counts that cannot give what is asked are an error: %#', async (text, options, message) => {
  await expect(vectorsOf(text, options)).rejects.toThrow(message);
});
