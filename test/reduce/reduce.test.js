import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { beforeAll, describe, expect, test } from 'vitest';
import { build, count, loadVectors, reduce } from '../../src/index.ts';
import { resolveSettings } from '../../src/space/settings.ts';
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

/** The leading left singular vectors of the weighted counts, each times its singular value to `power`. */
function exactVectors(counts, { smoothing, power, emphases = counts.getColumn(0).fill(1) }) {
  const shares = new Matrix([counts.sum('column')]).pow(smoothing);
  shares.div(shares.sum());
  const weights = counts.clone().divColumnVector(counts.sum('row')).divRowVector(shares).log1p();
  const roots = emphases.map(Math.sqrt);
  const { leftSingularVectors, diagonal } = new SingularValueDecomposition(weights.mulColumnVector(roots), {
    autoTranspose: true,
  });
  return leftSingularVectors
    .subMatrix(0, counts.rows - 1, 0, 4)
    .divColumnVector(roots)
    .mulRowVector(diagonal.slice(0, 5).map((value) => value ** power));
}

/** Inner products do not depend on the sign of an axis. */
async function errorOf(paragraphs, preset, entries, exact) {
  const ours = rowsOf(
    await vectorsOf(textOf(paragraphs), { preset, dim: 5 }),
    entries.map(({ word }) => word),
  );
  return innerProducts(ours).sub(innerProducts(exact)).norm() / innerProducts(exact).norm();
}

test('vectors are those of an exact decomposition of the weighted counts', async () => {
  const paragraphs = randomParagraphs({ paragraphs: 1500, words: 120 });
  const entries = countNaively(paragraphs, { window: 5, minCount: 5 });
  const columns = entries.flatMap(({ word }) => [`<${word}`, `>${word}`]);
  const counts = new Matrix(entries.map(({ row }) => columns.map((column) => row[column] ?? 0)));
  const exact = exactVectors(counts, { smoothing: 0.75, power: 0.5 });
  expect(await errorOf(paragraphs, 'default', entries, exact)).toBeLessThan(0.001);
});

test('semantic vectors are those of the joined counts, with emphasis on frequent rows, at length 1', async () => {
  // Words of under four letters have no stem to share.
  const paragraphs = randomParagraphs({ paragraphs: 1500, words: 100 });
  const entries = countNaively(paragraphs, { window: 10, minCount: 5 });
  const counts = new Matrix(
    entries.map(({ row }) => entries.map(({ word }) => (row[`<${word}`] ?? 0) + (row[`>${word}`] ?? 0))),
  );
  const emphases = entries.map(({ frequency }) => frequency ** 0.3);
  const exact = exactVectors(counts, { smoothing: 0.9, power: 0.4, emphases });
  exact.divColumnVector(innerProducts(exact).diag().map(Math.sqrt));
  expect(await errorOf(paragraphs, 'semantic', entries, exact)).toBeLessThan(0.001);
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

describe('on a larger text', () => {
  const resources = [
    { threads: 1, memory: '256M' },
    { threads: 3, memory: '2G' },
  ];
  const settings = { minCount: 5, foldDigits: false };
  const counted = resources.map(() => scratch.path());

  beforeAll(async () => {
    const inputs = [1, 2, 3].map((seed) =>
      scratch.file(textOf(randomParagraphs({ paragraphs: 12_000, words: 12_000, seed }))),
    );
    for (const [place, output] of counted.entries())
      await count({ inputs, output, ...settings, ...resources[place] });
  });

  test.each(['default', 'semantic', 'subword', 'paper'])(
    '%s vectors depend on the seed, and not on threads or memory',
    async (preset) => {
      const [cramped, roomy] = counted.map((original) => {
        const space = scratch.path();
        cpSync(original, space, { recursive: true });
        return space;
      });
      const fileOf = async (space, options) => {
        await reduce({ space, preset, dim: 20, ...settings, ...options });
        return readFileSync(join(space, 'vectors.halvec'));
      };
      const reference = await fileOf(cramped, resources[0]);
      expect(reference.equals(await fileOf(roomy, resources[1]))).toBe(true);
      const reseeded = await fileOf(roomy, { seed: 2, threads: 1 });
      expect(reference.subarray(-4096).equals(reseeded.subarray(-4096))).toBe(false);
    },
  );
});

test('a tiny corpus gets the dimensions that it can fill, and finite values', async () => {
  const vectors = await vectorsOf('o gato dorme\no cão dorme\nsozinho\n'.repeat(5));
  // The rows of gato and cão are equal, and sozinho has no neighbour at all, and so no vector.
  expect([vectors.size, vectors.dimensions]).toEqual([4, 3]);
  expect(vectors.readRows().every(Number.isFinite)).toBe(true);
  expect(vectors.similarity('gato', 'cão')).toBeCloseTo(1);
});

test('a preset brings its window, and one that was chosen stays unless the presets differ in theirs', () => {
  const windowAfter = (...steps) =>
    steps.reduce((earlier, options) => resolveSettings(options, earlier), undefined).window;
  expect(windowAfter({}, { preset: 'semantic' })).toBe(10);
  expect(windowAfter({ preset: 'semantic' }, { preset: 'default' })).toBe(5);
  expect(windowAfter({ preset: 'semantic', window: 7 }, { dim: 50 })).toBe(7);
  expect(windowAfter({ window: 7 }, { preset: 'paper' })).toBe(7);
  expect(windowAfter({}, { preset: 'semantic', window: 5 })).toBe(5);
});

test.each([
  ['o gato dorme\n'.repeat(5), { dim: 50 }, /3 words fills only 3 dimensions, not 50\. Lower `dim`/],
  ['o gato dorme\n'.repeat(5), { dim: 50, preset: 'paper', minCount: 1 }, /Lower `dim`/],
  ['o gato dorme\n', {}, /no word occurs 5 times.*`minCount`/],
  ['gato\ncão\n'.repeat(5), {}, /no two counted words share a paragraph/],
  ['gato\ncão\n'.repeat(50), { preset: 'paper' }, /no two counted words share a paragraph/],
])('counts that cannot give what is asked are an error: %#', async (text, options, message) => {
  await expect(vectorsOf(text, options)).rejects.toThrow(message);
});
