import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { train } from '../../../src/index.ts';
import { openModel } from '../../../src/taggers/model/model.ts';
import { scratchFolder } from '../../support/scratch.js';
import { accuracyOf, asWordTag, inflectedSentences, TOY_LEXICON } from '../toy-language.js';

const scratch = scratchFolder();
const seen = inflectedSentences(1500);
const unseen = inflectedSentences(200, { unseen: true });
const inputs = [scratch.file(asWordTag(seen))];

async function trained(options) {
  const output = scratch.path();
  const { settings } = await train({ inputs, output, epochs: 3, threads: 1, ...options });
  const bytes = readFileSync(output);
  return { settings, bytes, model: await openModel(bytes, output) };
}

test("a lexicon's readings decide new words, and those that agree with them from afar", async () => {
  const lexicon = scratch.file(TOY_LEXICON, 'toy.tab');
  const { settings, model, bytes } = await trained({ lexicon });
  expect(settings.factored).toBe(true);
  expect(accuracyOf(model, unseen)).toBeGreaterThan(0.98);
  expect(bytes.equals((await trained({ lexicon, threads: 3 })).bytes)).toBe(true);
});

test('without one, known words are tagged, and a guess has a low confidence', async () => {
  const { model } = await trained({ epochs: 8 });
  expect(accuracyOf(model, seen)).toBeGreaterThan(0.9);
  const guesses = model.tag(unseen.map(({ tokens }) => tokens.map(({ form }) => form)));
  expect(guesses.reduce((sum, { confidences }) => sum + confidences[0], 0) / guesses.length).toBeLessThan(
    0.7,
  );
});

test('a sentence is tagged alike after more forms than the caches hold', async () => {
  const { model } = await trained({ epochs: 1 });
  const sentences = unseen.map(({ tokens }) => tokens.map(({ form }) => form));
  const first = model.tag(sentences);
  const others = Array.from({ length: 50_000 }, (_, number) => `n${number}`);
  for (const count of [5000, others.length]) {
    model.tag([others.slice(0, count)]);
    expect(model.tag(sentences)).toEqual(first);
  }
});
