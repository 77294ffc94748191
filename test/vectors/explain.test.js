import { cpSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Level } from 'level';
import { beforeAll, describe, expect, test } from 'vitest';
import { build, count, createClient, loadVectors, neighbors, reduce } from '../../src/index.ts';
import { readManifest } from '../../src/space/manifest.ts';
import { servers } from '../server/support.js';
import { browserPages, hasChromium } from '../support/chromium.js';
import { halvec } from '../support/cli.js';
import { countNaively, randomParagraphs, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const start = servers();
const paragraphs = randomParagraphs({ paragraphs: 300, words: 100 });
const space = scratch.path('space');
const explain = async (vectors, word = 'w7') =>
  (await neighbors({ vectors, queries: [word], k: 3, explain: true }))[0];

function copyOf(folder) {
  const copy = scratch.path();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

beforeAll(() => build({ inputs: [scratch.file(textOf(paragraphs))], output: space, dim: 8, threads: 1 }));

/** The formulas of docs/method.md on the plain counter's rows. */
function plainContexts(first, second) {
  const rows = new Map(
    countNaively(paragraphs, { window: 5, minCount: 5 }).map(({ word, row }) => [word, row]),
  );
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const sums = {};
  for (const row of rows.values()) for (const key in row) sums[key] = (sums[key] ?? 0) + row[key];
  const smoothed = sum(Object.values(sums).map((value) => value ** 0.75));
  const weight = (row, key) =>
    Math.log(1 + (row[key] ?? 0) / sum(Object.values(row)) / (sums[key] ** 0.75 / smoothed));
  const [a, b] = [rows.get(first), rows.get(second)];
  const products = Object.keys(a).map((key) => [key, weight(a, key) * weight(b, key)]);
  const dot = sum(products.map(([, product]) => product));
  const ranked = products.sort((x, y) => y[1] - x[1]);
  const best = ['<', '>'].flatMap((side) => ranked.filter(([key]) => key[0] === side).slice(0, 4));
  return ranked
    .filter((entry) => best.includes(entry))
    .map(([key, product]) => ({
      word: key.slice(1),
      side: key[0] === '<' ? 'left' : 'right',
      share: expect.closeTo(product / dot, 5),
      counts: [a[key], b[key]],
    }));
}

test.each(['w0', 'w7', 'w53'])('the contexts of %s are those of a plain count', async (word) => {
  const answer = await explain(space, word);
  expect(answer.neighbors).toHaveLength(3);
  for (const neighbor of answer.neighbors)
    expect(neighbor.contexts).toEqual(plainContexts(word, neighbor.word));
});

test('it writes nothing to the space, and works while another holds the counts open', async () => {
  const [partition] = (await readManifest(space)).counts.partitions;
  const holder = new Level(partition.path);
  await holder.open();
  const listing = () =>
    readdirSync(space, { recursive: true }).map((name) => [name, statSync(join(space, name)).mtimeMs]);
  const earlier = listing();
  const [first, second] = await Promise.all([explain(space), explain(space)]);
  expect(listing()).toEqual(earlier);
  expect(first).toEqual(second);
  await holder.close();
});

test('it and a reduce at the same time both succeed', async () => {
  const copy = copyOf(space);
  let isReducing = true;
  const reducing = reduce({ space: copy, dim: 6, threads: 1 }).finally(() => (isReducing = false));
  while (isReducing) expect((await explain(copy)).neighbors[0].contexts).toHaveLength(8);
  expect((await reducing).dimensions).toBe(6);
});

test('the command explains a space of version 1, and names a query that has no counts', () => {
  const released = copyOf(new URL('../space/fixtures/version-1', import.meta.url));
  const { stdout, stderr, status } = halvec(['neighbors', released, 'gato', 'gato + cão', '--explain']);
  // "o gato" stands twice and "o cão" once, each worth the window of 2.
  expect(stdout).toMatch(/cão .*\n {4}left {3}o [\d.]+% \(4\/2\)\n {4}right {2}.*dorme [\d.]+% \(2\/2\)/);
  expect([status, stderr]).toEqual([1, expect.stringContaining('"gato + cão" has no counts')]);
});

test('vectors without their counts are refused, with the reason', async () => {
  await expect(explain(join(space, 'vectors.halvec'))).rejects.toThrow('has no counts to explain by');
  await expect(explain(await loadVectors(space))).rejects.toThrow('give its path');
  const [recounted, emptied, damaged] = [copyOf(space), copyOf(space), copyOf(space)];
  await count({ inputs: [scratch.file('w1 w2 w3\n')], output: recounted, add: true, threads: 1 });
  await expect(explain(recounted)).rejects.toThrow('not made from the present counts');
  rmSync(join(emptied, 'counts'), { recursive: true });
  await expect(explain(emptied)).rejects.toThrow('are gone');
  rmSync(join((await readManifest(damaged)).counts.partitions[0].path, 'CURRENT'));
  await expect(explain(damaged)).rejects.toThrow('cannot read the counts');
});

test('the server explains a space, and refuses for a file without naming its folder', async () => {
  const client = createClient((await start({ vectors: [space, join(space, 'vectors.halvec')] })).url);
  expect((await client.info()).spaces.map(({ explains }) => explains)).toEqual([true, undefined]);
  expect(await client.neighbors({ word: 'w7', k: 3, explain: true })).toEqual(await explain(space));
  const refused = client.neighbors({ word: 'w7', explain: true, space: 'vectors.halvec' });
  await expect(refused).rejects.toThrow(/^vectors.halvec: this has no counts/);
});

test.each([
  ['damaged totals', ({ counts }) => [join(counts.folder, 'totals'), 'x'], /cannot read the counts/],
  [
    'a newer manifest',
    (_, copy) => [join(copy, 'manifest.json'), '{"kind": "space", "version": 9}'],
    /Upgrade/,
  ],
])('the server names no folder of a space with %s', async (_, damage, cause) => {
  const copy = copyOf(space);
  writeFileSync(...damage(await readManifest(copy), copy));
  const client = createClient((await start({ vectors: [copy] })).url);
  const { message } = await client.neighbors({ word: 'w7', explain: true }).catch((error) => error);
  expect(message).toMatch(cause);
  expect(message.indexOf(basename(copy))).toBe(0);
});

describe.skipIf(!hasChromium)('in Chromium', () => {
  const openPage = browserPages();

  test('the explorer sets each neighbour between its shared contexts', async () => {
    const page = await openPage(`${(await start({ vectors: [space] })).url}/#q=w7`);
    const left = page.getByRole('group', { name: 'On the left' }).first();
    await left.waitFor();
    const expected = (await explain(space)).neighbors[0].contexts.filter(({ side }) => side === 'left');
    expect(await left.locator('bdi').allTextContents()).toEqual(expected.map(({ word }) => word));
  });
});
