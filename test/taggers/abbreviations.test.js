import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { loadTagger, serve, tag, train } from '../../src/index.ts';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file, path } = scratchFolder();
const TEXT = 'Falou o Emb. Rui e o Cons. Acácio.';
const abbreviations = file('\ufeff# títulos\r\nEMB.\r\n\r\n cons , p. ex.\r\n');
const [model, taught] = [path(), path()];

beforeAll(async () => {
  const options = { inputs: [file(treebank(PORTUGUESE))], method: 'maxent', epochs: 1, threads: 1 };
  await train({ ...options, output: model });
  await train({ ...options, output: taught, abbreviations });
});

test('the library takes abbreviations from the model, a file or a list', async () => {
  const taggers = [
    await loadTagger(model),
    await loadTagger(taught),
    await loadTagger(model, { abbreviations }),
    await loadTagger(readFileSync(model), { abbreviations: ['Emb.', 'cons'] }),
  ];
  expect(taggers.map((tagger) => tagger.tag(TEXT).length)).toEqual([3, 1, 1, 1]);
});

test('every thread of tag has them', async () => {
  const inputs = [file(`${TEXT}${' '.repeat(2 ** 14)}\n`.repeat(80))];
  expect((await tag({ model, inputs, output: () => {}, abbreviations, threads: 2 })).sentences).toBe(80);
});

test('the server has them', async () => {
  const { url, close } = await serve({ model, abbreviations, port: 0 });
  const body = JSON.stringify({ text: TEXT });
  const headers = { 'content-type': 'application/json' };
  const answer = await fetch(new URL('api/tag', url), { method: 'POST', headers, body })
    .then((response) => response.json())
    .finally(close);
  expect(answer.sentences).toHaveLength(1);
});

test('a line that is no abbreviation is named', () =>
  expect(loadTagger(model, { abbreviations: file('emb.\nisto é prosa\n') })).rejects.toThrow(
    /2.*"isto é prosa" is no abbreviation/,
  ));
