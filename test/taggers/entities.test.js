import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { mayFollow } from '../../src/annotated/entities.ts';
import { OPERATIONS } from '../../src/http/contract.ts';
import { createClient, ensemble, loadTagger, tag, train, vote } from '../../src/index.ts';
import { servers } from '../server/support.js';
import { browserPages, hasChromium } from '../support/chromium.js';
import { scratchFolder } from '../support/scratch.js';

const { file, path } = scratchFolder();
const start = servers();
const model = path('BIO-maxent');
const CORPORA = {
  BIO: 'Ana_B-PER Lima_I-PER mora_O em_O Rio_B-LOC Branco_I-LOC ._O\nRui_B-PER mora_O em_O Braga_B-LOC ._O\n',
  BIOES:
    'Ana_B-PER Lima_E-PER mora_O em_O Rio_B-LOC Branco_E-LOC ._O\nRui_S-PER mora_O em_O Braga_S-LOC ._O\n',
  IOB1: 'Ana_I-PER Lima_I-PER mora_O em_O Rio_I-LOC Branco_I-LOC ._O\nRui_I-PER mora_O em_O Braga_I-LOC ._O\n',
};
const TEXT = '😀.\n\nAna Lima mora em Braga.';
const ENTITIES = [
  { type: 'PER', text: 'Ana Lima', first: 0, last: 1, start: 5, end: 13 },
  { type: 'LOC', text: 'Braga', first: 4, last: 4, start: 22, end: 27 },
];
const WITH_CODE_POINTS = ENTITIES.map((entity) => ({
  ...entity,
  codePointStart: entity.start - 1,
  codePointEnd: entity.end - 1,
}));

beforeAll(async () => {
  for (const [scheme, corpus] of Object.entries(CORPORA)) {
    const models = ['maxent', 'brill'].map((method) => path(`${scheme}-${method}`));
    for (const [at, method] of ['maxent', 'brill'].entries())
      await train({ inputs: [file(corpus.repeat(30))], output: models[at], method, threads: 1 });
    await ensemble({ models, output: path(`${scheme}-ensemble`) });
  }
});

describe.each(Object.keys(CORPORA))('in %s', (scheme) => {
  test.each(['maxent', 'brill', 'ensemble'])('%s gives only legal sequences', async (method) => {
    const tagger = await loadTagger(path(`${scheme}-${method}`));
    const forms = fc.array(fc.constantFrom('Ana', 'Lima', 'em', 'Branco', 'Rio', 'Rui', 'Zé'), {
      minLength: 1,
    });
    fc.assert(
      fc.property(forms, (sentence) => {
        const tags = [...tagger.tagTokens([sentence])[0].tokens.map(({ tag }) => tag), 'O'];
        return tags.every((tag, at) => mayFollow(tags[at - 1], tag, scheme));
      }),
    );
  });

  test('the library gives entities with their offsets, and an override may name a type', async () => {
    const overrides = [{ form: 'vila nova', tag: 'LOC' }];
    const tagger = await loadTagger(path(`${scheme}-maxent`), { overrides });
    expect(tagger.tag(TEXT)[1].entities).toEqual(ENTITIES);
    expect(tagger.tagTokens([['em', 'vila', 'nova', '.']])[0].entities).toEqual([
      { type: 'LOC', text: 'vila nova', first: 1, last: 2 },
    ]);
  });

  test("an override's S- makes its form a whole entity", async () => {
    const overrides = [
      { form: 'Rio', tag: 'S-LOC' },
      { form: 'Rui Ana', tag: 'S-PER' },
    ];
    const tagger = await loadTagger(path(`${scheme}-maxent`), { overrides });
    const [{ entities }] = tagger.tagTokens(['Rui Ana Lima mora em Rio Branco .'.split(' ')]);
    expect(entities.map(({ text }) => text)).toEqual(expect.arrayContaining(['Rui Ana', 'Rio']));
  });
});

test("in JSON, the offsets are a record's own", async () => {
  const pieces = [];
  const inputs = [file(JSON.stringify([{ text: 'mora.' }, { text: TEXT }]))];
  await tag({ model, inputs, textField: 'text', to: 'json', output: (piece) => pieces.push(piece) });
  expect(JSON.parse(pieces.join('')).map(({ sentences }) => sentences.at(-1).entities)).toEqual([
    [],
    WITH_CODE_POINTS,
  ]);
});

test('the server gives them for a text, a batch and ready tokens', async () => {
  const client = createClient((await start({ model })).url);
  const one = await client.tag({ text: TEXT });
  expect(OPERATIONS.tag.output.parse(one).sentences[1].entities).toEqual(WITH_CODE_POINTS);
  expect(await client.tagTexts({ texts: ['', TEXT, TEXT] })).toEqual([{ sentences: [] }, one, one]);
  const ready = await client.tagTokens({ tokens: [[], ['Rui', 'mora']] });
  expect(OPERATIONS.tagTokens.output.parse(ready)).toEqual(ready);
  expect(ready.sentences.map(({ entities }) => entities)).toEqual([
    [],
    [{ type: 'PER', text: 'Rui', first: 0, last: 0 }],
  ]);
});

test('a vote among files is legal too', async () => {
  const inputs = ['a_B-X b_I-X', 'a_O b_O', 'a_O b_B-X', 'a_B-Y b_I-X', 'a_O b_I-X'].map((line) =>
    file(`${line}\n`),
  );
  const pieces = [];
  await vote({ inputs, output: (piece) => pieces.push(piece) });
  expect(pieces.join('')).toBe('a_O b_B-X\n');
});

describe.skipIf(!hasChromium)('in Chromium', () => {
  const openPage = browserPages();

  test('the explorer marks them in the running text', async () => {
    const page = await openPage((await start({ model })).url);
    await page.getByLabel('Text to tag').fill('Ana Lima mora em Braga.');
    await page.getByText('1 sentence · 6 tokens · 2 entities').waitFor();
    expect(await page.locator('.entities').textContent()).toMatch(
      /^Ana Lima PER[ \d%]* mora em Braga LOC[ \d%]*\./,
    );
    expect(await page.locator('.entity').last().getAttribute('title')).toContain('17 to 22');
  });
});
