import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadTagger, score, train } from '../../../src/index.ts';
import { scratchFolder } from '../../support/scratch.js';
import { asWordTag, inflectedSentences, toySentences, toyVectors } from '../toy-language.js';

const { file, path } = scratchFolder();
const stored = (name) => file(gunzipSync(readFileSync(`test/taggers/fixtures/${name}.model.gz`)));
const earlier = path();
const old = file(asWordTag(toySentences(300, { unseen: true })));
/** A new kind of text: a new word with a new tag, and a known one in other company with another. */
const chat = file('kkk_INTJ vc_N a_ADJ kkk_INTJ "_PU "_PU "_PU\n'.repeat(40));

async function goOn(inputs, options) {
  const output = path();
  await train({ inputs: [inputs].flat(), output, init: earlier, threads: 1, ...options });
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

test.each([1, 3])('goes on from a stored model of version %i', async (version) => {
  const init = stored(`version-${version}/pt-neural`);
  const { tags } = await loadTagger(init);
  const more = file(`zzz_NEW de_${tags[0]} de_${tags[0]}\n`.repeat(30));
  expect(await accuracyOf(more, await goOn(more, { init }))).toBe(1);
});

test.each([
  [file('a_ART\no_DET mar_NOUN\n'), {}, /:2: the model of `init` lacks "DET".*Convert the corpus/],
  [
    [file('a_ART\n'), file('o_DET mar_NOUN\n', 'second.txt')],
    {},
    /second.txt:1: the model of `init` lacks "DET"/,
  ],
  [chat, { vectors: toyVectors() }, '`vectors` comes from the model'],
  [chat, { column: 'feats' }, 'this model gives upos'],
  [chat, { init: stored('version-1/pt-brill') }, 'cannot be trained further'],
  [chat, { output: earlier }, /input/],
])('refuses (%#)', (corpus, options, message) => expect(goOn(corpus, options)).rejects.toThrow(message));

describe('from a model of entities', () => {
  const init = path();
  const corpusOf = (line) => file(`ele_O saiu_O\n${line}\n`.repeat(40));
  beforeAll(() =>
    train({
      inputs: [corpusOf('o_O Rui_B-PER Sá_I-PER viu_O Nova_B-LOC Lima_I-LOC')],
      output: init,
      epochs: 4,
      threads: 1,
    }),
  );

  test.each([
    ['IOB1', 'a_O Sé_I-ORG Velha_I-ORG viu_O Ana_I-PER'],
    ['BIOES', 'a_O Sé_B-ORG Velha_E-ORG viu_O Ana_S-PER'],
  ])("a corpus in %s is learned in the model's scheme", async (_, line) => {
    const tagger = await loadTagger(await goOn(corpusOf(line), { init }));
    expect(tagger.tags.toSorted()).toEqual(['B-LOC', 'B-ORG', 'B-PER', 'I-LOC', 'I-ORG', 'I-PER', 'O']);
    expect(tagger.tag('a Sé Velha viu Ana')[0].entities).toMatchObject([
      { type: 'ORG', text: 'Sé Velha' },
      { type: 'PER', text: 'Ana' },
    ]);
  });

  test('a corpus may mark one new type alone, but not call all types otherwise', async () => {
    const tagger = await loadTagger(await goOn(corpusOf('o_O Fusca_B-CARRO saiu_O'), { init, epochs: 1 }));
    expect(tagger.tags).toContain('B-CARRO');
    await expect(goOn(corpusOf('o_O Rui_B-PESSOA viu_O Lima_B-LOCAL'), { init })).rejects.toThrow(
      /:2: the model of `init` lacks "B-PESSOA"/,
    );
  });
});
