import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { describeRule } from '../../../src/cli/info.ts';
import { rules, train } from '../../../src/index.ts';
import { METHODS } from '../../../src/taggers/methods/names.ts';
import { openModel } from '../../../src/taggers/model/model.ts';
import { scratchFolder } from '../../support/scratch.js';
import { accuracyOf, asWordTag, toySentences } from '../toy-language.js';
import { inflectedSentences, PRONOUN } from './inflected-language.js';

const scratch = scratchFolder();
const seen = inflectedSentences(500);
const fresh = inflectedSentences(150, 2);
const texts = fresh.map(({ tokens }) => tokens.map(({ form }) => form));
const corpus = scratch.file(asWordTag(seen));
const isCertain = (tag) => !/^(ppron12|PPRON12)/.test(tag);

async function trained(method, input = corpus, options = {}) {
  const output = scratch.path();
  await train({
    inputs: [input],
    output,
    method,
    threads: 1,
    epochs: method === 'neural' ? 6 : undefined,
    ...options,
  });
  const bytes = readFileSync(output);
  return { output, bytes, model: await openModel(bytes, output) };
}

const retagged = (sentences, retag) =>
  sentences.map(({ tokens }) => ({ tokens: tokens.map(({ form, tag }) => ({ form, tag: retag(tag) })) }));
const classOf = (tag) => tag.split(':')[0].toUpperCase();

function asFeatures(tag) {
  const [, , inCase, gender] = tag.split(':');
  return /^(subst|adj)/.test(tag) ? `${classOf(tag)}|Case=${inCase}|Gender=${gender}` : classOf(tag);
}

function asConllu({ tokens }) {
  const lines = tokens.map(({ form, tag }, index) => {
    const [upos, ...features] = tag.split('|');
    return [index + 1, form, form, upos, '_', features.join('|') || '_', '_', '_', '_', '_'].join('\t');
  });
  return `${lines.join('\n')}\n\n`;
}

describe.each(METHODS)('%s', (method) => {
  let model;
  let bytes;
  beforeAll(async () => {
    ({ model, bytes } = await trained(method));
  });

  test('learns government and agreement', () => {
    expect(accuracyOf(model, fresh, isCertain)).toBeGreaterThan(0.97);
  });

  test('lists no words in the order of its corpus', async () => {
    const words = 'kobu zenta afrik mulo dwer yasp gorn bixa tuvel hask ower cimp'.split(' ');
    const secret = { tokens: words.map((form) => ({ form, tag: 'subst:sg:nom:f' })) };
    const input = scratch.file(
      [secret, ...seen.slice(0, 30)]
        .map((sentence) => asConllu(retagged([sentence], asFeatures)[0]))
        .join(''),
      '.conllu',
    );
    const file = (await trained(method, input, { column: 'feats' })).bytes.toString('latin1');
    expect(file).toContain(words[0]);
    const runs = words.slice(2).map(
      (_, at) =>
        new RegExp(
          words
            .slice(at, at + 3)
            .map((word) => word.slice(0, 3))
            .join('[^]{0,12}'),
        ),
    );
    expect(runs.filter((run) => run.test(file))).toEqual([]);
  });

  test('is unsure where the corpus leaves the tag to chance, and only there', () => {
    const confidences = model.tag(texts).flatMap((tagging) => tagging.confidences);
    const mean = (isCounted) => {
      const counted = confidences.filter((_, index) => isCounted(texts.flat()[index]));
      return counted.reduce((sum, confidence) => sum + confidence) / counted.length;
    };
    expect(mean((form) => form === PRONOUN)).toBeLessThan(0.8);
    expect(mean((form) => form !== PRONOUN)).toBeGreaterThan(0.85);
  });

  test('makes the same model again', async () => {
    expect((await trained(method)).bytes.equals(bytes)).toBe(true);
  });

  test('tags a sentence alike in any company', () => {
    const odd = texts.map((forms, index) => forms.slice(index % 4, 1 + (index % 9)));
    expect(model.tag(odd)).toEqual(odd.map((forms) => model.tag([forms])[0]));
  });

  test('tags any forms, in sentences of any length', () => {
    const forms = Array.from(
      { length: 2500 },
      (_, index) => ['', '😀', 'x'.repeat(99), `n${index}`][index % 4],
    );
    const taggings = model.tag([forms, ...forms.map((form) => [form])]);
    const known = new Set(model.meta.tagger.tags);
    expect(taggings.flatMap(({ tags }) => tags).filter((tag) => known.has(tag))).toHaveLength(5000);
    expect(taggings.flatMap(({ confidences }) => confidences).filter((p) => p > 0 && p <= 1)).toHaveLength(
      5000,
    );
  });

  test('learns tags without parts, and carries endings over to new words', async () => {
    const { model } = await trained(method, scratch.file(asWordTag(toySentences(600))));
    expect(accuracyOf(model, toySentences(100, { unseen: true }), (tag) => tag === 'V')).toBeGreaterThan(
      0.95,
    );
  });

  test("learns CoNLL-U's features", async () => {
    const input = scratch.file(retagged(seen, asFeatures).map(asConllu).join(''));
    const { model } = await trained(method, input, { column: 'feats' });
    expect(accuracyOf(model, retagged(fresh, asFeatures))).toBeGreaterThan(0.97);
  });

  test('learns from a single token', async () => {
    const { model } = await trained(method, scratch.file('casa_N\n'));
    expect(model.tag([['casa', 'rua']])[0].tags).toEqual(['N', 'N']);
  });

  test('stops when asked', async () => {
    const controller = new AbortController();
    const onProgress = ({ stage, done }) =>
      stage === 'training' && done > 0 && controller.abort(new Error('enough'));
    await expect(trained(method, corpus, { signal: controller.signal, onProgress })).rejects.toThrow(
      'enough',
    );
  });
});

test.each([
  ['tiered-crf', { vectors: 'space' }, '`vectors` is for neural.'],
  ['brill', { epochs: 2 }, '`epochs` is for neural, maxent, tiered-crf, constrained-crf.'],
  ['memory', { learningRate: 0.1 }, "Leave it out with `method: 'memory'`"],
])('%s refuses %o', async (method, options, message) => {
  await expect(trained(method, corpus, options)).rejects.toThrow(message);
});

test("a brill model's rules are in words, and other models have none", async () => {
  const input = scratch.file(`${'a_ART casa_N\n'.repeat(30)}${'vou_V a_PREP pé_N\n'.repeat(9)}`);
  const listed = rules({ model: (await trained('brill', input)).output });
  expect(listed.map(describeRule).join()).toBe('     9  class -> PREP if key = "a" and value[-1] = V');
  const { output } = await trained('memory', input);
  expect(() => rules({ model: output })).toThrow('this memory model has no rules');
});
