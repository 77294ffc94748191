// Files that each version of each format wrote, and what they then gave. Never write them again: add a new folder.
// They were trained on the project's own samples; the networks have narrower layers than any preset, to be small.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readLexicon } from '../../src/annotated/lexicon/read.ts';
import { loadTagger } from '../../src/index.ts';
import { METHODS } from '../../src/taggers/methods/names.ts';

const fixture = (name = '') => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const models = readdirSync(fixture(), { recursive: true }).filter((name) => name.endsWith('.model.gz'));
const rowsOf = (name) =>
  readFileSync(fixture(name), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));

/** Leaves room for sums to be taken in another order. */
const CONFIDENCE_TOLERANCE = 0.02;

test('every method has a stored model', () => {
  expect(models).toEqual(
    expect.arrayContaining(METHODS.map((method) => join('version-1', `pt-${method}.model.gz`))),
  );
});

test.each(models)('%s tags as it did', async (name) => {
  const [[text], ...rows] = rowsOf(name.replace('model.gz', 'tsv'));
  const tagger = await loadTagger(gunzipSync(readFileSync(fixture(name))));
  const tokens = tagger.tag(text).flatMap((sentence) => sentence.tokens);
  expect(tokens.map(({ form, lemma = '_', tag }) => [form, lemma, tag])).toEqual(
    rows.map((row) => row.slice(0, 3)),
  );
  for (const [index, { confidence }] of tokens.entries())
    expect(Math.abs(confidence - Number(rows[index][3]))).toBeLessThan(CONFIDENCE_TOLERANCE);
});

test.each([1, 2])('a compiled dictionary of version %i gives the readings of its source', async (version) => {
  const lexicon = await readLexicon(fixture(`version-${version}/pl.lexicon`));
  const readings = (form) =>
    lexicon.lookUp(form).map((entry) => [lexicon.lemmaOf(entry), lexicon.descriptions.at(entry.description)]);
  expect(readings('Stołem')).toEqual([['stół', 'subst:sg:inst:m3']]);
  expect(readings('czytałbym')).toEqual([['czytałbym', '+by+m']]);
  expect(readings('stół')).toEqual([]);
});

test('a released model cuts by the rules of today', async () => {
  const tagger = await loadTagger(gunzipSync(readFileSync(fixture('version-1/pt-neural.model.gz'))));
  const sentences = tagger.tag('Leu fls. 23 em exemplo.com.br.[1] Saiu.A porta fechou :)');
  expect(sentences.map(({ tokens }) => tokens.map(({ form }) => form).join(' '))).toEqual([
    'Leu fls. 23 em exemplo.com.br . [ 1 ]',
    'Saiu .',
    'A porta fechou :)',
  ]);
});
