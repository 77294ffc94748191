import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { train } from '../../src/index.ts';
import { modelOf, modelVectors, openModel } from '../../src/taggers/model/model.ts';
import { cosine, unitVector } from '../../src/vectors/rows.ts';
import { selectRows } from '../../src/vectors/table.ts';
import { scratchFolder } from '../support/scratch.js';
import { accuracyOf, asWordTag, toySentences, toyVectors, WORDS } from './toy-language.js';

const scratch = scratchFolder();
const seen = toySentences(1500);
const unseen = toySentences(200, { unseen: true });
const corpus = scratch.file(`${asWordTag(seen)}_PU\n`);
const vectors = toyVectors();
const isOpen = (tag) => tag === 'N' || tag === 'ADJ';

async function trained(options) {
  const output = scratch.path();
  const info = await train({ inputs: [corpus], output, epochs: 4, threads: 1, ...options });
  const bytes = readFileSync(output);
  return { info, bytes, model: await openModel(bytes, output) };
}

describe.each([
  { name: 'the default', options: { vectors }, usesVectors: true },
  { name: 'the default without vectors', options: {} },
  { name: 'accurate', options: { vectors, preset: 'accurate', epochs: 2 }, usesVectors: true },
  { name: 'wc', options: { vectors, preset: 'wc' }, usesVectors: true },
  { name: 'scs', options: { vectors, preset: 'scs' }, usesVectors: true },
  { name: 'scsr', options: { vectors, preset: 'scsr' } },
  { name: 'maxent', options: { method: 'maxent' } },
])('$name', ({ options, usesVectors }) => {
  let model;
  beforeAll(async () => {
    ({ model } = await trained(options));
  });

  test('learns the corpus, and carries endings over to new words', () => {
    expect(accuracyOf(model, seen)).toBeGreaterThan(0.95);
    expect(accuracyOf(model, unseen, (tag) => tag === 'V')).toBeGreaterThan(0.95);
  });

  test('tags new words by their vectors, if it uses them', () => {
    const accuracy = accuracyOf(model, unseen, isOpen);
    if (usesVectors) expect(accuracy).toBeGreaterThan(0.95);
    else expect(accuracy).toBeLessThan(0.65);
  });

  test('tags a sentence alike in any company and typography', () => {
    const sentences = unseen.map(({ tokens }) => tokens.map(({ form }) => form));
    const together = model.tag([[], ...sentences, ...sentences]);
    expect(together[0]).toEqual({ tags: [], confidences: [] });
    expect(together.slice(1, 21)).toEqual(
      sentences.slice(0, 20).map((forms) => model.tag([forms.with(-1, '»')])[0]),
    );
  });

  test('tags a sentence of any length, and any form', () => {
    const forms = Array.from(
      { length: 2500 },
      (_, index) => ['', '😀', 'x'.repeat(99), `n${index}`][index % 4],
    );
    const [{ tags, confidences }] = model.tag([forms]);
    expect(tags.filter((tag) => model.meta.tagger.tags.includes(tag))).toHaveLength(2500);
    expect(confidences.filter((confidence) => confidence > 0 && confidence <= 1)).toHaveLength(2500);
  });

  test('knows the forms of its corpus', () => {
    expect(seen.every(({ tokens }) => tokens.every(({ form }) => model.isKnown(form)))).toBe(true);
    expect(['', 'A', WORDS.N.at(-1)].map(model.isKnown)).toEqual([true, false, false]);
  });
});

test('maxent with many tags learns them in under a byte for each feature and tag', async () => {
  const sentences = WORDS.N.map((form, index) => ({ tokens: [{ form, tag: `T${index % 400}` }] })).slice(
    0,
    900,
  );
  const { bytes, model } = await trained({
    inputs: [scratch.file(asWordTag(sentences))],
    method: 'maxent',
    epochs: 20,
  });
  expect(accuracyOf(model, sentences)).toBeGreaterThan(0.95);
  expect(bytes.length).toBeLessThan(400 * model.array('tagger/rows/scales', 'f32').length);
});

describe("a model's vectors", () => {
  const [met, never] = [seen[0].tokens.at(-2).form, WORDS.N.at(-1)];

  test("under the paper's presets are the given ones, moved only where training saw the word", async () => {
    const { bytes, info } = await trained({ vectors, preset: 'scs' });
    const table = await modelVectors(bytes, 'model');
    const kept = (word) => cosine(unitVector(vectors.vector(word)), table.vector(word));
    expect([...table.words]).toEqual([...vectors.words]);
    expect(info).toMatchObject({
      words: vectors.size,
      dimensions: 10,
      settings: { window: 5, hidden: 100, inputs: 20 },
    });
    expect([table.entry(met).unseen, table.entry(never).unseen]).toEqual([undefined, true]);
    expect(kept(never)).toBeGreaterThan(0.9999);
    expect(kept(met)).toBeLessThan(0.9999);
  });

  test('under the default include what the spelling adds', async () => {
    // All given vectors are the same, so only their ending can bring unseen verbs together.
    const alike = selectRows(vectors, [...Array(vectors.size).keys()]);
    alike.readRows().fill(1);
    const table = await modelVectors((await trained({ vectors: alike })).bytes, 'model');
    const neighbors = table.neighbors(WORDS.V.at(-1), { k: 50 });
    expect(neighbors.filter(({ word }) => word.endsWith('vuz'))).toHaveLength(50);
  });

  test('are cut by maxWords to the most frequent', async () => {
    const { bytes, model } = await trained({ vectors, maxWords: 100 });
    const table = await modelVectors(bytes, 'model');
    expect([table.size, table.has('a'), table.has(vectors.words.at(0))]).toEqual([100, true, true]);
    expect(accuracyOf(model, unseen, (tag) => !isOpen(tag))).toBeGreaterThan(0.95);
  });

  test('are refused for maxent', async () => {
    const { bytes } = await trained({ method: 'maxent', epochs: 1 });
    await expect(modelVectors(bytes, 'base')).rejects.toThrow('base: this maxent model has no word vectors');
  });
});

test.each([
  ['a size that is text', (meta) => Object.assign(meta.tagger.settings, { hidden: '96' }), 'hidden'],
  [
    'a feature that no release has',
    (meta) => Object.assign(meta.tagger.settings.features[1], { kind: 'x' }),
    'features.1.kind',
  ],
  ['no language', (meta) => Object.assign(meta, { text: {} }), 'text.language'],
])('a model with %s is refused', async (_, spoil, setting) => {
  const { meta, array } = (await trained({ epochs: 1 })).model;
  spoil(meta);
  await expect(modelOf(meta, array, 'spoilt')).rejects.toThrow(
    `spoilt: its setting "${setting}" makes no sense`,
  );
});
