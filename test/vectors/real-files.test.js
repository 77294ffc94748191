import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exportVectors, loadVectors } from '../../src/index.ts';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';
import { entriesOf } from './support.js';

const scratch = scratchFolder();
const pathOf = (name) => dataPath(`vectors/${name}`);
const load = (name, options) => loadVectors(pathOf(name), options);

describe.skipIf(!hasData)('files that other tools wrote', () => {
  test.each([
    'word2vec/similarity.txt',
    'word2vec/en-cbow-300.txt',
    'word2vec/pre_kv_c.txt',
    'word2vec/high_precision.kv.txt',
    'fasttext/lee_fasttext.vec',
    'glove/test_glove.txt',
  ])('%s is what splitting its lines gives', async (name) => {
    const rows = readFileSync(pathOf(name), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.trim().split(' '));
    const wanted = rows
      .filter((fields) => fields.length > 2)
      .map(([word, ...numbers]) => [word, numbers.map(Math.fround)]);
    expect(entriesOf(await load(name))).toEqual(wanted);
  });

  test.each([
    ['word2vec/similarity.bin', 'word2vec/similarity.txt'],
    ['glove/similarity.nodims', 'word2vec/similarity.txt'],
  ])('%s equals %s', async (first, second) => {
    expect(entriesOf(await load(first))).toEqual(entriesOf(await load(second)));
  });

  test.each(['toy-model', 'crime-and-punishment'])(
    "fastText's %s.bin gives its .vec, whatever --from says",
    async (name) => {
      const model = await load(`fasttext/${name}.bin`, { from: 'word2vec-binary' });
      const printed = entriesOf(await load(`fasttext/${name}.vec`));
      expect(entriesOf(model)).toEqual(
        printed.map(([word, vector]) => [word, vector.map((value) => expect.closeTo(value, 4))]),
      );
      const output = scratch.path();
      await exportVectors({ vectors: pathOf(`fasttext/${name}.bin`), output, top: 3 });
      expect(entriesOf(await loadVectors(output))).toEqual(entriesOf(model).slice(0, 3));
      const cut = scratch.file(readFileSync(pathOf(`fasttext/${name}.bin`)).subarray(0, 1500));
      await expect(loadVectors(cut)).rejects.toThrow('cut short');
    },
  );

  test.each([
    ['semanticvectors/termvectors.bin', 'semanticvectors-binary', 1401],
    ['word2vec/similarity.bin', 'word2vec-binary', 41],
  ])('%s is written back byte for byte', async (name, to, words) => {
    const output = scratch.path();
    expect(await exportVectors({ vectors: pathOf(name), output, to })).toMatchObject({ words });
    expect(readFileSync(output).equals(readFileSync(pathOf(name)))).toBe(true);
  });

  test('a binary file without row breaks is read', async () => {
    expect(await load('word2vec/euclidean_vectors.bin')).toMatchObject({ size: 2747, dimensions: 10 });
  });

  test.each([
    ['word2vec/cut-utf8.txt', 'row 1', { repair: true }, 2],
    ['word2vec/utf8-incomplete.bin', 'row 2', { repair: true }, 3],
    ['fasttext/pang_lee_polarity_fasttext.vec', 'row 149', { encoding: 'latin1' }, 1694],
  ])('%s is refused at %s, and loads with %j', async (name, place, options, size) => {
    await expect(load(name)).rejects.toThrow(new RegExp(`${place}: .*not UTF-8`));
    expect((await load(name, options)).size).toBe(size);
  });

  test('a header that overcounts is refused', () =>
    expect(load('fasttext/header-overcounts.vec')).rejects.toThrow('promises 3 rows'));
});
