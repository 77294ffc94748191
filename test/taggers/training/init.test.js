import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { loadTagger, score, train } from '../../../src/index.ts';
import { scratchFolder } from '../../support/scratch.js';
import { asWordTag, inflectedSentences, toySentences, toyVectors } from '../toy-language.js';

const { file, path } = scratchFolder();
const released = (name) => file(gunzipSync(readFileSync(`test/taggers/fixtures/version-1/${name}.model.gz`)));
const earlier = path();
const old = file(asWordTag(toySentences(300, { unseen: true })));
/** A new kind of text: a new word with a new tag, and a known one in other company with another. */
const chat = file('kkk_INTJ vc_N a_ADJ kkk_INTJ "_PU "_PU "_PU\n'.repeat(40));

async function goOn(inputs, options) {
  const output = path();
  await train({ inputs: [inputs], output, init: earlier, threads: 1, ...options });
  return output;
}
const accuracyOf = async (gold, model) => (await score({ gold, systems: [model] })).systems[0].accuracy;

beforeAll(() =>
  train({ inputs: [file(asWordTag(toySentences(600)))], output: earlier, vectors: toyVectors(), epochs: 4 }),
);

test('learns new words and tags, keeps the vectors, and forgets little', async () => {
  const model = await goOn(chat);
  expect(await accuracyOf(chat, model)).toBe(1);
  expect(await accuracyOf(old, model)).toBeGreaterThan((await accuracyOf(old, earlier)) - 0.03);
  expect(readFileSync(model).equals(readFileSync(await goOn(chat, { threads: 2 })))).toBe(true);
  expect(await accuracyOf(chat, await goOn(old, { init: model, epochs: 2 }))).toBeGreaterThan(0.8);
});

test('tags with attributes may gain a tag too', async () => {
  const [init, corpus] = [path(), file(asWordTag(inflectedSentences(300)))];
  await train({ inputs: [corpus], output: init, epochs: 4 });
  const more = file('nie_qub wczoraj_adv nie_qub\n'.repeat(30));
  const model = await goOn(more, { init });
  expect(await accuracyOf(more, model)).toBe(1);
  expect(await accuracyOf(corpus, model)).toBeGreaterThan((await accuracyOf(corpus, init)) - 0.03);
});

test('goes on from a model of a released format', async () => {
  const init = released('pt-neural');
  const { tags } = await loadTagger(init);
  const more = file(`zzz_NEW de_${tags[0]} de_${tags[0]}\n`.repeat(30));
  expect(await accuracyOf(more, await goOn(more, { init }))).toBe(1);
});

test.each([
  [file('a_ART\no_DET mar_NOUN\n'), {}, /:2: the model of `init` lacks "DET".*Convert the corpus/],
  [chat, { vectors: toyVectors() }, '`vectors` comes from the model'],
  [chat, { column: 'feats' }, 'this model gives upos'],
  [chat, { init: released('pt-brill') }, 'cannot be trained further'],
  [chat, { output: earlier }, /input/],
])('refuses (%#)', (corpus, options, message) => expect(goOn(corpus, options)).rejects.toThrow(message));
