import { copyFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { createClient } from '../../src/http/client.ts';
import { LIMITS, OPERATIONS } from '../../src/http/contract.ts';
import { ensemble, loadTagger, train } from '../../src/index.ts';
import { ServedTagger } from '../../src/server/tagger.ts';
import { browserPages, hasChromium } from '../support/chromium.js';
import { scratchFolder } from '../support/scratch.js';
import { spawnServer } from '../support/server.js';
import { randomTable } from '../vectors/support.js';
import { after, before, MARKUP, save, sendInOrder, servers } from './support.js';

const scratch = scratchFolder();
const start = servers();
const [vectors, model, maxent, voted] = ['royals', 'neural.model', 'maxent.model', 'voted.model'].map(
  (name) => scratch.path(name),
);
const TEXT = 'O rei fala do homem.\n\nO homem dorme.';
const TAGS = [
  ['DET', 'NOUN', 'VERB', 'ADP', 'DET', 'NOUN', 'PUNCT'],
  ['DET', 'NOUN', 'VERB', 'PUNCT'],
];
const tagsOf = (sentences) => sentences.map(({ tokens }) => tokens.map(({ tag }) => tag));
let url;

function conllu(subject, verb, object) {
  const line = (id, form, tag, misc = '_') =>
    [id, form, tag === '_' ? tag : form.toLowerCase().replace('dorme', 'dormir'), tag, ...'_____', misc].join(
      '\t',
    );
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
  await ensemble({ models: [model, maxent], output: voted });
  ({ url } = await start({ vectors: [vectors], model }));
});

test('POST /api/tag gives what the library does, in the shape that is described', async () => {
  const answer = await createClient(url).tag({ text: TEXT });
  expect(tagsOf(answer.sentences)).toEqual(TAGS);
  expect(answer.sentences).toMatchObject((await loadTagger(model)).tag(TEXT));
  expect(OPERATIONS.tag.output.parse(answer)).toEqual(answer);
});

test('offsets come in UTF-16 units and in code points, and the description says which is which', async () => {
  const text = '😀😀 O rei fala do homem.\n\n𝒜 rei dorme.';
  const tokens = (await createClient(url).tag({ text })).sentences.flatMap(({ tokens }) => tokens);
  expect(tokens.map((token) => [...text].slice(token.codePointStart, token.codePointEnd).join(''))).toEqual(
    tokens.map(({ start, end }) => text.slice(start, end)),
  );
  expect(tokens.at(-2)).toMatchObject({
    form: 'dorme',
    start: 34,
    end: 39,
    codePointStart: 31,
    codePointEnd: 36,
  });
  const { properties } = (await (await fetch(`${url}/api/openapi.json`)).json()).components.schemas.Token;
  expect(properties.end.description).toContain('UTF-16');
  expect(properties.codePointEnd.description).toContain('code points');
});

test('no text has no sentences, and too much is refused', async () => {
  const client = createClient(url);
  expect(await client.tag({ text: ' \n' })).toEqual({ sentences: [] });
  await expect(client.tag({ text: 'a'.repeat(LIMITS.textCharacters + 1) })).rejects.toThrow('at most 100000');
});

test('a request is one text, a batch or ready tokens, under one limit', async () => {
  const client = createClient(url);
  const { sentences } = await client.tagTokens({ tokens: [['O', 'homem', 'dorme', '.']] });
  expect(tagsOf(sentences)).toEqual([TAGS[1]]);
  await expect(client.tag({ text: 'a', texts: ['b'] })).rejects.toThrow('`text` or `texts`, not both');
  await expect(client.tagTokens({ tokens: ['O', 'rei'] })).rejects.toThrow('an array of strings');
  const texts = ['a'.repeat(LIMITS.textCharacters), 'a'];
  await expect(client.tagTexts({ texts })).rejects.toThrow('100000 characters in all');
});

describe('long texts', () => {
  const filled = (piece, length = LIMITS.textCharacters) => piece.repeat(length / piece.length);
  const tagging = (text) => ['/api/tag', JSON.stringify({ text })];

  test.each([
    ['many sentences', model, [filled(`${TEXT} `)]],
    ['one enormous sentence', model, [filled('o rei , ', 65_000)]],
    ["an ensemble's work", voted, [filled('o rei , ', 65_000)]],
    ['several requests', model, Array(3).fill(filled('o rei , ', 65_000))],
  ])('a lookup and a short text overtake %s', async (_, model, texts) => {
    const { url } = await start({ vectors: [vectors], model });
    const order = await sendInOrder(url, texts.map(tagging), [['/api/neighbors?word=rei'], tagging(TEXT)]);
    expect(order).toEqual(['later', 'later', ...texts.map(() => 'first')]);
  });

  test('are tagged as the library does, by the model that was read at the start', async () => {
    const replaced = scratch.path('replaced.model');
    copyFileSync(maxent, replaced);
    const client = createClient((await start({ model: replaced })).url);
    writeFileSync(replaced, '');
    const text = filled(`${TEXT} `, 5000);
    expect((await client.tag({ text })).sentences).toMatchObject((await loadTagger(maxent)).tag(text));
  });

  test('one whose client goes while it waits is dropped, and the next is not', async () => {
    const tagger = await ServedTagger.open(maxent);
    const caller = new AbortController();
    const request = { text: filled(`${TEXT} `, 5000) };
    const answers = [undefined, caller.signal, undefined].map((signal) => tagger.tag(request, signal));
    caller.abort();
    const outcomes = await Promise.allSettled(answers).finally(() => tagger.close());
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  });
});

test('the model is also a space, where the words that training never saw are marked', async () => {
  const client = createClient(url);
  const space = 'neural.model';
  expect(await client.info()).toMatchObject({
    spaces: [
      { name: 'royals', training: 'before' },
      { name: space, training: 'after' },
    ],
    tagger: { name: space, language: 'pt' },
  });
  expect(await client.neighbors({ word: 'rainha', space })).toHaveProperty('unseen', true);
  expect(await client.neighbors({ word: 'rei', space })).not.toHaveProperty('unseen');
  expect((await start({ vectors: [model], model })).spaces).toEqual([space]);
});

test('of two spaces of one size, the one before training is that whose neighbours the model kept', async () => {
  const other = await save(
    randomTable(before.size, before.dimensions, 2, { words: before.words }),
    scratch.path('other'),
  );
  const { spaces } = await createClient((await start({ vectors: [other, vectors], model })).url).info();
  expect(spaces.map(({ training }) => training)).toEqual([undefined, 'before', 'after']);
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
    expect((await page.locator('.token .tag').allTextContents()).map((tag) => tag.split(' ')[0])).toEqual(
      TAGS.flat(),
    );
    expect(await page.locator('.multiword').ariaSnapshot()).toMatch(/de ADP.*o DET.*written as do/s);
    await page.getByRole('link', { name: 'rei NOUN' }).click();
    const tuned = page.getByRole('table', { name: 'Nearest words in neural.model' });
    await tuned.getByRole('link', { name: 'not seen in training' }).first().waitFor();
  });

  async function tagged(text, options) {
    const page = await openPage(url, options);
    await page.getByRole('link', { name: 'Tagger' }).click();
    await page.getByLabel('Text to tag').fill(text);
    await page.locator('.token').first().waitFor();
    return page;
  }

  test('a tagged word opens before and after training whatever else is served, or in the one that has it', async () => {
    const other = await save(after, scratch.path('after'));
    const page = await openPage(`${(await start({ vectors: [other, vectors], model })).url}/#view=tagger`);
    await page.getByLabel('Text to tag').fill('O rei dorme.');
    await page.getByRole('link', { name: 'rei NOUN' }).click();
    await page.locator('.pair').waitFor();
    expect(await page.locator('.pair h2').allTextContents()).toEqual([
      'royals (before training)',
      'neural.model (after training)',
    ]);
    const size = page.viewportSize();
    await page.setViewportSize({ ...size, width: 280 });
    const isWhole = (title) => title.scrollWidth <= title.clientWidth;
    expect(await page.locator('.pair h2').last().evaluate(isWhole)).toBe(true);
    await page.setViewportSize(size);
    await page.goBack();
    await page.getByRole('link', { name: 'dorme VERB' }).click();
    await page.getByText('dorme is not in royals (before training)').waitFor();
    expect(await page.locator('tbody tr').count()).toBe(15);
  });

  test('a first visit offers an example, explains the tags, and shows lemmas without a pointer', async () => {
    const page = await openPage(`${url}/#view=tagger`, {
      viewport: { width: 360, height: 640 },
      isMobile: true,
      hasTouch: true,
    });
    await page.getByRole('link', { name: 'Try an example' }).tap();
    await page.locator('.token').first().waitFor();
    expect(page.url()).toBe(`${url}/#view=tagger`);
    await page.getByLabel('Text to tag').fill(TEXT);
    await page.getByRole('list', { name: 'What the tags mean' }).getByText('ADP preposition').waitFor();
    await page.locator('.token', { hasText: 'dorme' }).getByText('dormir').waitFor();
  });

  test('a long text has a notice at the top and its rest on request, and the limit is put in plain words', async () => {
    const page = await tagged('O rei fala do homem. '.repeat(160));
    const notice = page.getByText('Showing the first 143 of 160 sentences.').first();
    expect((await notice.boundingBox()).y).toBeLessThan(500);
    await page.getByText('Show all').first().click();
    expect(await page.locator('.sentences > li').count()).toBe(160);
    await page.getByLabel('Text to tag').fill(`O rei dorme.${' '.repeat(LIMITS.textCharacters)}`);
    await page
      .getByText('This text has 100,012 characters, and the page tags only the first 100,000.')
      .waitFor();
    expect(await page.locator('.token').count()).toBe(4);
  });

  const addressesOn = (page) =>
    page.evaluate(() => [location, ...document.links].map(({ href }) => href).join(' '));

  test('the text is in no address and no link', async () => {
    const page = await tagged('O rei dorme 90210.');
    expect(await addressesOn(page)).not.toContain('90210');
    await page.getByRole('link', { name: 'Words' }).click();
    await page.getByLabel('Word or expression').fill('rei');
    await page.keyboard.press('Enter');
    await page.getByRole('table').first().waitFor();
    expect(await addressesOn(page)).not.toContain('90210');
    expect(page.url()).toBe(`${url}/#q=rei`);
  });

  test('the latest text survives Back and the logo', async () => {
    const page = await tagged('O rei dorme.');
    const box = page.getByLabel('Text to tag');
    await page.goBack();
    await page.getByRole('link', { name: 'Tagger' }).click();
    await page.getByText('1 sentence · 4 tokens').waitFor();
    await page.getByRole('link', { name: 'halvec' }).click();
    await page.getByRole('link', { name: 'Tagger' }).click();
    expect(await box.inputValue()).toBe('O rei dorme.');
    await box.fill(TEXT);
    await page.goBack();
    await page.goBack();
    await page.getByText('2 sentences · 11 tokens').waitFor();
    expect(await box.inputValue()).toBe(TEXT);
  });

  test('a link that is asked for brings the text to another browser, and leaves the address there', async () => {
    const text = 'O rei & o homem #1 + 100% 😀\n\nO homem dorme.';
    const page = await tagged(text, { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.getByRole('button', { name: 'Copy a link to this text' }).click();
    const link = await page.getByRole('textbox', { name: 'Link to this text' }).inputValue();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
    const other = await openPage(link);
    await other.locator('.token').first().waitFor();
    expect(await other.getByLabel('Text to tag').inputValue()).toBe(text);
    expect([page.url(), other.url()]).toEqual(Array(2).fill(`${url}/#view=tagger`));
  });

  test('tagging and its link need neither storage nor a clipboard', async () => {
    const page = await openPage(`${url}/#view=tagger`, { permissions: [] });
    await page.addInitScript(() => {
      Object.defineProperty(navigator, 'clipboard', { value: undefined });
      Object.defineProperty(window, 'sessionStorage', {
        get() {
          throw new DOMException('denied', 'SecurityError');
        },
      });
    });
    await page.reload();
    await page.getByLabel('Text to tag').fill('O rei dorme.');
    await page.getByRole('button', { name: 'Copy a link to this text' }).click();
    await page.getByText('Copy it from here.').waitFor();
    expect(await page.locator(':focus').inputValue()).toBe(`${url}/#view=tagger&text=O+rei+dorme.`);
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
