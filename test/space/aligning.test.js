import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { build, count, info, loadVectors, merge, reduce } from '../../src/index.ts';
import { halvec } from '../support/cli.js';
import { randomParagraphs, textOf } from '../support/corpus.js';
import { distance, matrixOf, randomRotation } from '../support/matrices.js';
import { scratchFolder } from '../support/scratch.js';
import { randomTable, tableOf } from '../vectors/support.js';

const scratch = scratchFolder();
const inputs = [1, 2].map((seed) =>
  scratch.file(textOf(randomParagraphs({ paragraphs: 200, words: 100, seed }))),
);
const threads = 1;
const bytesIn = (space) => readFileSync(join(space, 'vectors.halvec')).toString('base64');
const rowsOf = (table, words) => matrixOf(words.map((word) => table.vector(word)));

async function built(options) {
  const output = scratch.path();
  await build({ inputs: [inputs[0]], output, threads, ...options });
  return output;
}

/** `other` is another tool's file of some of a space's words: turned, stretched, in capitals and in another order. */
let words, turned, other;
beforeAll(async () => {
  const table = await loadVectors(await built({ dim: 7 }));
  words = [...table.words];
  turned = rowsOf(table, words).mmul(randomRotation(7, 3)).mul(3);
  const lines = words.map((word, row) => `${word.toUpperCase()} ${turned.getRow(row).join(' ')}\n`);
  other = scratch.file(['unknown 1 1 1 1 1 1 1\n', ...lines.slice(0, 40).reverse()].join(''));
});

test('a space takes the dimensions, orientation and scale of other vectors, also for words that they lack', async () => {
  const space = await built({ dim: 12 });
  const { stderr } = halvec(['reduce', space, '--align', other]);
  expect(stderr).toMatch(/Aligned on 40 words, whose mean cosine with the other vectors is 1.000/);
  expect(distance(rowsOf(await loadVectors(space), words), turned)).toBeLessThan(1e-3);
});

test('it stays aligned when it grows or is merged, as one build would be, until its vectors are others', async () => {
  const gone = scratch.file(readFileSync(other));
  const [whole, space] = [await built({ inputs, align: other }), await built({ align: gone })];
  rmSync(gone);
  const [second, merged] = [scratch.path(), scratch.path()];
  await count({ inputs: [inputs[1]], output: second, threads });
  await merge({ spaces: [space, second], output: merged, threads });
  await build({ inputs: [inputs[1]], output: space, add: true, threads });
  await reduce({ space: merged, threads });
  expect([bytesIn(space), bytesIn(merged)]).toEqual([bytesIn(whole), bytesIn(whole)]);
  expect((await reduce({ space, dim: 6, threads })).alignment).toBeUndefined();
  expect(existsSync(join(space, 'anchors'))).toBe(false);
});

test('a released space can be aligned with its own vectors', async () => {
  const space = scratch.path();
  cpSync(new URL('fixtures/version-1', import.meta.url), space, { recursive: true });
  const before = await loadVectors(space);
  await reduce({ space, align: space, threads });
  const [was, is] = [before, await loadVectors(space)].map((table) => rowsOf(table, [...before.words]));
  expect(distance(was, is)).toBeLessThan(0.01);
});

test('lost anchors are an error that says what to do', async () => {
  const space = await built({ align: other });
  rmSync(join(space, 'anchors'), { recursive: true });
  await expect(info({ path: space, verify: true })).rejects.toThrow(/`align` again/);
  await expect(reduce({ space, threads })).rejects.toThrow(/`align` again/);
  await reduce({ space, align: other, threads });
  expect(readdirSync(join(space, 'anchors'))).toHaveLength(1);
});

test('vectors that cannot serve are refused, and the space stays as it was', async () => {
  const space = await built({ dim: 7 });
  const before = bytesIn(space);
  for (const [options, message] of [
    [{ align: other, dim: 8 }, /have 7 dimensions, not 8/],
    [{ align: randomTable(2, 1001) }, /at most 1000/],
    [
      {
        align: tableOf([
          ['w1', [1, 2]],
          ['chat', [2, 1]],
        ]),
      },
      /only 1 of the first 2 words/,
    ],
    [{ align: scratch.path() }, /no such file/],
  ]) {
    await expect(reduce({ space, threads, ...options })).rejects.toThrow(message);
  }
  await reduce({ space, threads });
  expect(bytesIn(space)).toBe(before);
});
