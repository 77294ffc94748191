import { readFileSync, statSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { crossval, ensemble, loadTagger, score, train } from '../../../src/index.ts';
import { randomStream } from '../../../src/kernels/random.ts';
import { settleDisputes } from '../../../src/taggers/methods/ensemble/fitting.ts';
import { fitSelector, select } from '../../../src/taggers/methods/ensemble/selector.ts';
import { voteOn } from '../../../src/taggers/methods/ensemble/voting.ts';
import { halvec } from '../../support/cli.js';
import { scratchFolder } from '../../support/scratch.js';
import { spawnServer } from '../../support/server.js';
import { asWordTag, toySentences, toyVectors } from '../toy-language.js';

const { file, path } = scratchFolder();

describe('the selector', () => {
  /** The third member is right against the other two when it is sure, and else wrong. */
  function ballots(seed, tags) {
    const random = randomStream(seed);
    const draw = (choose) => Array.from({ length: 600 }, choose);
    const [answers, isSure] = [draw(() => Number(random() < 0.5)), draw(() => random() < 0.4)];
    const opinion = (isThird) => ({
      choices: answers.map((answer, at) => tags.indexOf('AB'[isSure[at] === isThird ? answer : 1 - answer])),
      confidences: isSure.map((sure) => (isThird && sure ? 0.95 : 0.6)),
    });
    return {
      forms: draw(() => ['w']),
      opinions: [false, false, true].map(opinion),
      answers: answers.map((answer) => tags.indexOf('AB'[answer])),
    };
  }

  test('learns when to side with an outvoted member, however tags are numbered', () => {
    const settle = (part, tags) => settleDisputes({ tags, parts: [part] });
    const selector = fitSelector(settle(ballots(1, ['A', 'B']), ['A', 'B']), 1);
    const fresh = ballots(2, ['B', 'A']);
    const voted = voteOn(fresh.opinions, [1, 1, 1]);
    expect([...voted.choices]).not.toEqual(fresh.answers);
    expect([...select(selector, settle(fresh, ['B', 'A'])[0].disputes, voted).choices]).toEqual(
      fresh.answers,
    );
  });
});

describe('an ensemble', () => {
  const corpus = file(asWordTag(toySentences(1500)));
  // Only the network, through its vectors, can tell these sentences' nouns from their adjectives.
  const [development, gold] = [300, 200].map((count) =>
    file(asWordTag(toySentences(count, { unseen: true }))),
  );
  const methods = ['brill', 'memory', 'neural'];
  const models = methods.map((method) => path(`${method}.model`));
  const members = [];
  beforeAll(async () => {
    for (const [index, method] of methods.entries()) {
      const options = method === 'neural' ? { vectors: toyVectors(), epochs: 4 } : {};
      members.push(await train({ inputs: [corpus], output: models[index], method, threads: 1, ...options }));
    }
  }, 120_000);
  const combine = async (options) => {
    const output = path();
    return { output, ...(await ensemble({ models, output, ...options })) };
  };
  const accuracies = async (...systems) =>
    (await score({ gold, systems })).systems.map(({ accuracy }) => accuracy);

  test("tags as a vote among its members' outputs does", async () => {
    const { output } = await combine({ strategy: 'simple' });
    const outputs = models.map((model) => file(halvec(['tag', model, gold]).stdout));
    expect(halvec(['tag', output, gold]).stdout).toBe(halvec(['vote', ...outputs]).stdout);
  });

  test('is weighted by default, by the accuracies on what training held out', async () => {
    const { settings } = await combine();
    const weights = members.map(({ heldOut }) => heldOut.accuracy);
    expect(settings).toMatchObject({ strategy: 'weighted', weights });
    const refitted = await combine({ strategy: 'weighted', fitOn: [corpus] });
    expect(refitted.settings.fittedTokens).toBe(members[0].heldOut.tokens);
    for (const [index, weight] of weights.entries())
      expect(refitted.settings.weights[index]).toBeCloseTo(weight, 12);
  });

  test('when stacked, trusts the member that the others outvote', async () => {
    const [weighted, stacked] = [await combine(), await combine({ fitOn: [development] })];
    const [network, voted, selected] = await accuracies(models[2], weighted.output, stacked.output);
    expect(voted).toBeLessThan(network - 0.05);
    expect(selected).toBeGreaterThan(network - 0.01);
    expect(halvec(['info', stacked.output]).stdout).toMatch(/stacked.*\n.*brill/);
  });

  test("is fitted on a cross-validation's predictions, matched by method", async () => {
    const output = path('folds');
    const { systems } = await crossval({
      inputs: [corpus],
      output,
      methods: ['memory', 'brill'],
      folds: 2,
      threads: 1,
    });
    const { settings } = await combine({ models: models.slice(0, 2), fitOn: [output] });
    expect(settings).toMatchObject({
      strategy: 'stacked',
      weights: [systems[1].accuracy, systems[0].accuracy],
    });
    await expect(combine({ fitOn: [output] })).rejects.toThrow(/no predictions of neural/);
  }, 30_000);

  test('takes members from other corpora, each with its own analyser', async () => {
    const other = path('other.model');
    await train({
      inputs: [file('x_NEW y_PU z_V w_N v_ADJ\n'.repeat(5))],
      output: other,
      method: 'memory',
      threads: 1,
    });
    const { output, settings } = await combine({ models: [models[0], other, other] });
    expect(settings.members.map(({ analyser }) => analyser)).toEqual([0, 1, 1]);
    const [{ tokens }] = (await loadTagger(output)).tag('x y z');
    expect(tokens.map(({ tag }) => tag)).toEqual(['NEW', 'PU', 'V']);
  });

  test('is served', async () => {
    const { output } = await combine({ fitOn: [development] });
    const server = await spawnServer(models[2], '--model', output);
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"text": "a bibavuz a bobavuz \\""}',
    };
    const answer = await (await fetch(new URL('api/tag', server.url), request)).json().finally(server.stop);
    expect(answer.sentences[0].tokens.map(({ tag }) => tag)).toEqual(['PREP', 'V', 'PREP', 'V', 'PU']);
  });

  test('is never fitted on what its members learned from', async () => {
    const part = file(readFileSync(corpus, 'utf8').split('\n').slice(0, 500).join('\n'));
    await expect(combine({ fitOn: [part] })).rejects.toThrow(/brill.model was trained on these sentences/);
    const fresh = file(asWordTag(toySentences(200, { unseen: true })));
    await expect(combine({ fitOn: [corpus, fresh] })).rejects.toThrow(/trained on these sentences or some/);
    await expect(combine({ strategy: 'stacked' })).rejects.toThrow(/needs `fitOn`/);
  });

  test('refuses unlike members, and spares its inputs', async () => {
    const other = path('unlike.model');
    await train({ inputs: [file('x_P y_Q\n')], output: other, method: 'brill', threads: 1 });
    await expect(combine({ models: [models[0], other] })).rejects.toThrow(/unlike.model: its tagset is not/);
    await expect(combine({ models: [models[0], (await combine()).output] })).rejects.toThrow(
      /an ensemble already/,
    );
    const { size } = statSync(models[0]);
    expect(halvec(['ensemble', ...models, '-o', models[0]]).stderr).toContain('one of the inputs');
    expect(halvec(['ensemble', ...models, '-o', corpus]).stderr).toContain('is not a model');
    expect(statSync(models[0]).size).toBe(size);
  });
});
