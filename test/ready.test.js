// The package in models/pt, as it is committed.
import { execSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { tagger, vectors } from '../models/pt/index.js';
import { info, loadTagger, loadVectors, score } from '../src/index.ts';
import { browserPages, hasChromium } from './support/chromium.js';
import { dataPath, hasData } from './support/data.js';
import { READY, serveReady } from './support/ready.js';

const glossOf = (sentences) =>
  sentences.flatMap(({ tokens }) => tokens.map(({ lemma, upos }) => `${lemma}/${upos}`)).join(' ');
let ready;

beforeAll(async () => {
  ready = await loadTagger(tagger);
});

test('its two files are whole, within 15 MB, and hold no dictionary', async () => {
  expect(statSync(tagger).size + statSync(vectors).size).toBeLessThanOrEqual(15e6);
  expect(await info({ path: READY.tagger, verify: true })).toMatchObject({ hasLexicon: false });
  expect(await info({ path: READY.vectors, verify: true })).toMatchObject({ hasChecksums: true });
});

test('its tarball holds them with the model card, and is of this version', () => {
  const [{ files, version }] = JSON.parse(execSync('npm pack --dry-run --json', { cwd: 'models/pt' }));
  expect(files.map(({ path }) => path).sort()).toEqual(
    'README.md index.d.ts index.js package.json tagger.model vectors.halvec'.split(' '),
  );
  expect(version).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

test.each([
  ['Gosto do mar.', 'gostar/VERB de/ADP o/DET mar/NOUN ./PUNCT'],
  ['Vende-se peixe no porto.', 'vender/VERB se/PRON peixe/NOUN em/ADP o/DET porto/NOUN ./PUNCT'],
  ['PREFEITURA ANUNCIA NOVAS MEDIDAS', 'prefeitura/NOUN anunciar/VERB novo/ADJ medida/NOUN'],
  ['Ele nao esta em casa.', 'ele/PRON não/ADV estar/AUX em/ADP casa/NOUN ./PUNCT'],
  ['Tu sabes.', 'tu/PRON saber/VERB ./PUNCT'],
])('tags "%s"', (text, gloss) => expect(glossOf(ready.tag(text))).toBe(gloss));

test('finds the neighbours of a phrase and of an expression', async () => {
  const table = await loadVectors(vectors);
  expect(table.neighbors('São Paulo').map(({ word }) => word)).toContain('rio de janeiro');
  expect(table.neighbors('rei - homem + mulher')[0].word).toBe('rainha');
});

test.skipIf(!hasData)('keeps its accuracy on Bosque', async () => {
  const gold = dataPath('tagged/ud/pt_bosque-ud-dev.conllu');
  const [{ upos, feats, lemmas }] = (await score({ gold, systems: [READY.tagger] })).systems;
  expect(upos).toBeGreaterThan(0.972);
  expect(feats).toBeGreaterThan(0.954);
  expect(lemmas).toBeGreaterThan(0.983);
});

describe.skipIf(!hasChromium)('in a browser', () => {
  const open = browserPages();

  test('it answers as in Node', async () => {
    const site = await serveReady();
    onTestFinished(site.close);
    const text = 'Os pescadores voltaram cedo à vila.';
    const answers = await (await open(site.url)).evaluate(
      `import('/main.js').then(async ({ loadTagger, loadVectors, tagger, vectors }) => [
        (await loadTagger(tagger)).tag('${text}'),
        (await loadVectors(vectors)).neighbors('mar'),
      ])`,
    );
    expect(glossOf(answers[0])).toBe(glossOf(ready.tag(text)));
    expect(answers[1]).toEqual((await loadVectors(vectors)).neighbors('mar'));
  });
});

test('an override may give the ready tagger a part of speech alone', async () => {
  const overrides = [
    { form: 'vc', lemma: 'você', tag: 'PRON' },
    { form: 'lindo', tag: 'ADJ' },
    { form: 'boas', tag: 'ADJ' },
  ];
  const tagger = await loadTagger('models/pt/tagger.model', { overrides });
  const tokens = tagger.tag('Vc viu? Que dia lindo! São boas.').flatMap((sentence) => sentence.tokens);
  expect([0, 1, 5, 8].map((at) => tokens[at])).toMatchObject([
    { form: 'Vc', lemma: 'você', upos: 'PRON', feats: '_' },
    { form: 'viu', lemma: 'ver', upos: 'VERB' },
    { form: 'lindo', lemma: 'lindo', upos: 'ADJ', feats: '_' },
    { form: 'boas', lemma: 'bom', upos: 'ADJ' },
  ]);
});

test('it tags as before after more forms than it can keep candidates for', async () => {
  const fresh = await loadTagger(tagger);
  const text = 'Os meninos zarabateavam ontem na praça.';
  const before = ready.tag(text);
  const invented = (number) => `x${number.toString(36)}`;
  const sentences = Array.from({ length: 1500 }, (_, line) =>
    Array.from({ length: 10 }, (_, place) => invented(10 * line + place)),
  );
  expect(ready.tagTokens(sentences).at(-1)).toEqual(fresh.tagTokens(sentences.slice(-1))[0]);
  expect(ready.tag(text)).toEqual(before);
});
