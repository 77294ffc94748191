import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { info, loadVectors, score, shrink, train } from '../../../src/index.ts';
import { readRow } from '../../../src/taggers/model/byte-rows.ts';
import { nibbleReader, packRows, unpackRows } from '../../../src/taggers/model/nibble-rows.ts';
import { scratchFolder } from '../../support/scratch.js';
import { asWordTag, toySentences, toyVectors } from '../toy-language.js';

const { file, path } = scratchFolder();
const released = (name) => file(gunzipSync(readFileSync(`test/taggers/fixtures/version-1/${name}.model.gz`)));
const [model, small] = [path(), path()];
const gold = file(asWordTag(toySentences(200, { unseen: true })));
const accuracyOf = async (system) => (await score({ gold, systems: [system] })).systems[0].accuracy;

beforeAll(async () => {
  const inputs = [file(asWordTag(toySentences(400)))];
  await train({ inputs, output: model, vectors: toyVectors(), epochs: 3, threads: 1 });
  await shrink({ model, output: small });
});

test('a packed row errs no more than one of 16 even levels over its whole range', () =>
  fc.assert(
    fc.property(fc.int8Array({ minLength: 24, maxLength: 24 }), (values) => {
      const back = unpackRows(packRows({ values, scales: Float32Array.of(1, 1, 1) }));
      for (const row of [0, 1, 2]) {
        const cells = [...values.subarray(8 * row, 8 * row + 8)];
        const errors = cells.map((cell, at) => (back.scales[row] * back.values[8 * row + at] - cell) ** 2);
        const halfStep = Math.max(1, ...cells.map(Math.abs)) / 15;
        expect(errors.reduce((sum, error) => sum + error)).toBeLessThan(8.01 * halfStep ** 2);
      }
    }),
  ));

test('a packed row that is read alone is that of the unpacked table', () =>
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 12, maxLength: 12 }), (nibbles) => {
      const table = { nibbles, scales: Float32Array.of(1, 1) };
      const rows = [0, 1].flatMap((row) => [...readRow(nibbleReader(table), row)]);
      expect(rows).toEqual([...unpackRows(table).values]);
    }),
  ));

test('a shrunk model is smaller, and tags and places words nearly as before', async () => {
  expect(readFileSync(small).length).toBeLessThan(readFileSync(model).length);
  expect(await accuracyOf(small)).toBeGreaterThan((await accuracyOf(model)) - 0.01);
  const [before, after] = await Promise.all([model, small].map((source) => loadVectors(source)));
  for (const [row, word] of [...before.words].entries())
    expect(after.similarity(word, [...before.vectorAt(row)])).toBeGreaterThan(0.97);
});

test('it keeps the most frequent words, and can be trained further', async () => {
  const [few, output] = [path(), path()];
  expect(await shrink({ model: small, output: few, maxWords: 10 })).toMatchObject({ words: 10 });
  expect([...(await loadVectors(few)).words]).toEqual([...(await loadVectors(model)).words].slice(0, 10));
  await train({ inputs: [gold], output, init: few, threads: 1 });
  expect(await accuracyOf(output)).toBeGreaterThan(await accuracyOf(few));
});

test('a released model shrinks too', async () => {
  const output = path();
  await shrink({ model: released('pt-neural'), output, maxWords: 20 });
  expect(await info({ path: output, verify: true })).toMatchObject({ words: 20 });
});

test.each([
  [{ model: released('pt-brill') }, 'Give a neural one'],
  [{ output: model }, /input/],
  [{ output: gold }, 'is not a model'],
])('refuses (%#)', (options, message) =>
  expect(shrink({ model, output: path(), ...options })).rejects.toThrow(message),
);
