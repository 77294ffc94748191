import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadTagger } from '../../dist/api/load-tagger.js';
import { train } from '../../dist/api/train.js';
import { createClient } from '../../dist/vectors/client.js';
import { LIMITS, OPERATIONS } from '../../dist/vectors/client-contract.js';
import { browserPages, hasChromium } from '../support/chromium.js';
import { scratchFolder } from '../support/scratch.js';
import { spawnServer } from '../support/server.js';
import { before, MARKUP, save, servers } from './support.js';

const scratch = scratchFolder();
const start = servers();
const [vectors, model, maxent] = ['royals', 'neural.model', 'maxent.model'].map((name) => scratch.path(name));
const TEXT = 'O rei fala do homem.\n\nO homem dorme.';
const TAGS = [
  ['DET', 'NOUN', 'VERB', 'ADP', 'DET', 'NOUN', 'PUNCT'],
  ['DET', 'NOUN', 'VERB', 'PUNCT'],
];
const tagsOf = (sentences) => sentences.map(({ tokens }) => tokens.map(({ tag }) => tag));
let url;

function conllu(subject, verb, object) {
  const line = (id, form, tag, misc = '_') =>
    [id, form, tag === '_' ? tag : form.toLowerCase(), tag, ...'_____', misc].join('\t');
  const start = [line(1, 'O', 'DET'), line(2, subject, 'NOUN')];
  const rest = object
    ? [
        line(3, verb, 'VERB'),
        line('4-5', 'do', '_'),
        line(4, 'de', 'ADP'),
        line(5, 'o', 'DET'),
        line(6, object, 'NOUN', 'SpaceAfter=No'),
      ]
    : [line(3, verb, 'VERB', 'SpaceAfter=No')];
  return [...start, ...rest, line(object ? 7 : 4, '.', 'PUNCT'), '', ''].join('\n');
}

beforeAll(async () => {
  const nouns = ['rei', 'homem', 'príncipe'];
  const sentences = nouns.flatMap((noun) => [
    conllu(noun, 'dorme'),
    ...nouns.map((other) => conllu(noun, 'fala', other)),
  ]);
  const inputs = [scratch.file(sentences.join('').repeat(20), 'royals.conllu')];
  await train({ inputs, output: model, vectors: await save(before, vectors), threads: 1 });
  await train({ inputs, output: maxent, method: 'maxent', threads: 1 });
  ({ url } = await start({ vectors: [vectors], model }));
});

test('POST /api/tag gives what the library does, in the shape that is described', async () => {
  const answer = await createClient(url).tag({ text: TEXT });
  expect(tagsOf(answer.sentences)).toEqual(TAGS);
  expect(answer.sentences).toEqual((await loadTagger(model)).tag(TEXT));
  expect(OPERATIONS.tag.output.parse(answer)).toEqual(answer);
});

test('no text has no sentences, and too much is refused', async () => {
  const client = createClient(url);
  expect(await client.tag({ text: ' \n' })).toEqual({ sentences: [] });
  await expect(client.tag({ text: 'a'.repeat(LIMITS.textCharacters + 1) })).rejects.toThrow('at most 100000');
});

test('the model is also a space, where the words that training never saw are marked', async () => {
  const client = createClient(url);
  const space = 'neural.model';
  expect(await client.info()).toMatchObject({
    spaces: [{ name: 'royals' }, { name: space }],
    tagger: { name: space, language: 'pt' },
  });
  expect(await client.neighbors({ word: 'rainha', space })).toHaveProperty('unseen', true);
  expect(await client.neighbors({ word: 'rei', space })).not.toHaveProperty('unseen');
  expect((await start({ vectors: [model], model })).spaces).toEqual([space]);
});

test('the command serves a model alone, even one without vectors', async () => {
  const { url, spaces, stop } = await spawnServer('--model', maxent);
  const { sentences } = await createClient(url)
    .tag({ text: TEXT })
    .finally(() => stop());
  expect([spaces, tagsOf(sentences)]).toEqual([[], TAGS]);
});

test('vectors are no model', async () => {
  await expect(start({ model: vectors })).rejects.toThrow('wanted a model file, found a vectors file');
});

describe.skipIf(!hasChromium)('in Chromium', () => {
  const openPage = browserPages();

  test('the panel tags as one types, and a word leads to its neighbours before and after', async () => {
    const page = await openPage(url);
    await page.getByRole('link', { name: 'Tagger' }).click();
    await page.getByLabel('Text to tag').fill(TEXT);
    await page.getByText('2 sentences · 11 tokens').waitFor();
    await page.reload();
    await page.locator('.tag').first().waitFor();
    expect((await page.locator('.tag').allTextContents()).map((tag) => tag.split(' ')[0])).toEqual(
      TAGS.flat(),
    );
    expect(await page.locator('.multiword').ariaSnapshot()).toMatch(/de ADP.*o DET.*written as do/s);
    await page.getByRole('link', { name: 'rei NOUN' }).click();
    const tuned = page.getByRole('table', { name: 'Nearest words in neural.model' });
    await tuned.getByRole('link', { name: 'not seen in training' }).first().waitFor();
  });

  test('a server with only a tagger opens on the panel, where markup stays text', async () => {
    const page = await openPage((await start({ model: maxent })).url);
    await page.getByLabel('Text to tag').fill(MARKUP);
    await page.locator('.token').first().waitFor();
    expect((await page.locator('.token bdi').allTextContents()).join('')).toBe(MARKUP);
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('halvec/browser opens a vector file, tags with a model and calls the API', async () => {
    // Bundling for the browser fails on any import of Node's.
    const stdin = {
      contents: "export * from 'halvec/browser'",
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    };
    await build({
      stdin,
      bundle: true,
      format: 'esm',
      platform: 'browser',
      outfile: scratch.path('halvec.js'),
    });
    const page = await openPage(`${url}/api/health`);
    await page.route('**/files/*', (route) =>
      route.fulfill({ path: scratch.path(route.request().url().split('/').at(-1)) }),
    );
    // As text, since the test runner would rewrite import().
    const found = await page.evaluate(`(async () => {
      const { createClient, decodeVectors, loadTagger } = await import('/files/halvec.js');
      const table = decodeVectors(await (await fetch('/files/royals')).arrayBuffer());
      return {
        neighbors: table.neighborsOfEach(Array(8).fill('rei')).at(-1),
        sentences: (await loadTagger('/files/neural.model')).tag(${JSON.stringify(TEXT)}),
        health: await createClient(location.origin).health(),
      };
    })()`);
    const sentences = (await loadTagger(model)).tag(TEXT);
    expect(found).toEqual({ neighbors: before.neighbors('rei'), sentences, health: { status: 'ok' } });
  });
});
