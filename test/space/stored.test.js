// What a released version stored must open in every later one. Never rebuild a fixture: add one for each version.
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { build, info, loadVectors, neighbors, reduce } from '../../src/index.ts';
import { readManifest } from '../../src/space/manifest.ts';
import { countNaively, readStore } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const TEXT = ['o gato dorme ao sol', 'o cão dorme à sombra', 'o gato caça à noite'].map((line) =>
  line.split(' '),
);

test.each([1, 2])('a space of version %i is verified, read, counted again and reduced', async (version) => {
  const space = scratch.path();
  cpSync(new URL(`fixtures/version-${version}`, import.meta.url), space, { recursive: true });
  const rows = async () => readStore((await readManifest(space)).counts);
  expect(await info({ path: space, verify: true })).toMatchObject({ tokens: 15, words: 10, dimensions: 3 });
  expect((await loadVectors(space)).entry('gato').frequency).toBe(2);
  expect(await rows()).toEqual(countNaively(TEXT, { window: 2, minCount: 1 }));
  await reduce({ space, dim: 2 });
  await info({ path: space, verify: true });
  expect((await reduce({ space, window: 3, dim: 2 })).dimensions).toBe(2);
  expect(await rows()).toEqual(countNaively(TEXT, { window: 3, minCount: 1 }));
});

test.each([1, 2])('a space of version %i takes more text, in the keys of today', async (version) => {
  const space = scratch.path();
  cpSync(new URL(`fixtures/version-${version}`, import.meta.url), space, { recursive: true });
  await build({ inputs: [scratch.file('o gato viu o ﬁlme em exemplo.pt\n')], output: space, add: true });
  const paragraphs = [...TEXT, 'o gato viu o filme em exemplo.pt'.split(' ')];
  const rows = await readStore((await readManifest(space)).counts);
  expect(rows).toEqual(countNaively(paragraphs, { window: 2, minCount: 1 }));
});

test('a space of version 2 keeps its phrases, its capitals and its alignment', async () => {
  const space = scratch.path();
  cpSync(new URL('fixtures/version-2-terms', import.meta.url), space, { recursive: true });
  async function expectWhole() {
    const summary = await info({ path: space, verify: true });
    expect(summary).toMatchObject({ phrases: 1, casedForms: 3, dimensions: 3, alignment: { words: 5 } });
    const table = await loadVectors(space);
    const entries = ['são paulo', 'Porto', 'porto'].map((word) => table.entry(word));
    expect(entries).toEqual([
      { word: 'São Paulo', frequency: 2 },
      { word: 'Porto', frequency: 1 },
      { word: 'porto', frequency: 2 },
    ]);
    const [
      {
        neighbors: [nearest],
      },
    ] = await neighbors({ vectors: space, queries: ['São Paulo'], k: 1, explain: true });
    expect(nearest.contexts.length).toBeGreaterThan(0);
  }
  await expectWhole();
  for (const options of [{ seed: 2 }, { window: 3 }]) {
    await reduce({ space, ...options, threads: 1 });
    await expectWhole();
  }
});
