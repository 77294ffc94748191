import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { dealFolds } from '../../src/annotated/folds.ts';
import combineJob from '../../src/crossval/combine.job.ts';
import { writePredictions } from '../../src/crossval/predictions.ts';
import { crossval, score, train } from '../../src/index.ts';
import { halvec } from '../support/cli.js';
import { hasRedis, startCluster } from '../support/cluster.js';
import { scratchFolder } from '../support/scratch.js';
import '../support/seed.js';
import { treebank } from '../support/treebank.js';
import { asWordTag, toySentences, toyVectors } from '../taggers/toy-language.js';

const { file, path } = scratchFolder();
const sentenceOf = (text) => ({ tokens: text.split(' ').map((form) => ({ form, tag: 'X' })) });

test('folds are even, and hold all copies of a sentence', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const texts = Array.from({ length: 30 }, (_, index) => [
        `Robił em ${index} .`,
        `robiłem ${index}`,
      ]).flat();
      const foldOf = dealFolds(texts.map(sentenceOf), 10, seed, '');
      for (let index = 0; index < texts.length; index += 2) expect(foldOf[index]).toBe(foldOf[index + 1]);
      for (let fold = 0; fold < 10; fold++) expect(foldOf.filter((own) => own === fold)).toHaveLength(6);
    }),
  );
});

test("a fold's weights and selector never see its gold", async () => {
  // Each of two methods is right in one fold alone, so whoever learns from the other fold is always wrong.
  const filled = (Type, value) => new Type(200).fill(value);
  const folds = [0, 1].map((fold) => ({
    forms: Array(200).fill(['w']),
    places: Int32Array.from(Array(200).keys()),
    answers: filled(Int32Array, fold),
    sentenceLengths: filled(Int32Array, 1),
    unknown: filled(Uint8Array, fold),
    unlisted: filled(Uint8Array, 0),
    opinions: [0, 1].map((tag) => ({
      choices: filled(Int32Array, tag),
      confidences: filled(Float32Array, 0.5),
    })),
  }));
  const [members, stored] = [['first', 'second'], path()];
  await writePredictions(stored, { methods: members, tags: ['A', 'B'], folds });
  expect(combineJob.run({ path: stored, members, seed: 1 })).toMatchObject({
    random: 0.5,
    oracle: 1,
    simple: { accuracy: 0.5, known: 1, unknown: 0, folds: [1, 0], pAgainstBest: 1 },
    weighted: { accuracy: 0 },
    stacked: { accuracy: 0, pAgainstWeighted: 1 },
  });
});

describe('a cross-validation', { timeout: 60_000 }, () => {
  const sentences = toySentences(600);
  const options = {
    inputs: [file(asWordTag(sentences), '<b>corpus.txt')],
    methods: ['brill', 'memory', 'tiered-crf'],
    folds: 2,
  };
  const output = path('folds');
  const untimed = (result) => ({
    ...result,
    systems: result.systems.map(({ trainingSeconds, ...rest }) => rest),
  });
  let result;
  beforeAll(async () => {
    result = await crossval({ ...options, output, threads: 2 });
  }, 60_000);

  test('scores a fold as train and score do', async () => {
    const foldOf = dealFolds(sentences, 2, 1, '');
    const [gold, corpus] = [0, 1].map((fold) =>
      file(asWordTag(sentences.filter((_, index) => foldOf[index] === fold))),
    );
    const model = path();
    await train({ inputs: [corpus], output: model, method: 'brill', threads: 1 });
    const { systems } = await score({ gold, systems: [model] });
    expect(result.systems[0].folds[0]).toBe(systems[0].accuracy);
  });

  test('reports every combination, as JSON and as a page that needs nothing else', () => {
    expect(result.combinations.map(({ members }) => members.map((name) => name[0]).join(''))).toEqual([
      'bm',
      'bt',
      'mt',
      'bmt',
    ]);
    expect(JSON.parse(readFileSync(join(output, 'report.json'), 'utf8'))).toEqual(result);
    const page = readFileSync(join(output, 'report.html'), 'utf8');
    expect(page.match(/(?<=<h2>)\w+ \d/g)).toEqual(['Table 1', 'Table 2', 'Table 3', 'Figure 1', 'Table 4']);
    expect(page).toContain(`1+2+3, At best: ${(100 * result.combinations[3].oracle).toFixed(2)}%`);
    expect(page).toContain('&lt;b&gt;corpus.txt');
    expect(page).not.toMatch(/<b>|<script|href=|src=|url\(|NaN/);
  });

  test('trains only what an earlier run did not, and nothing of another experiment is reused', async () => {
    const methods = ['memory', 'maxent'];
    const again = await crossval({ ...options, methods, output });
    expect(again.systems[0]).toEqual(result.systems[1]);
    const other = await crossval({
      inputs: [file(asWordTag(sentences.slice(1)))],
      methods: ['memory'],
      folds: 2,
      output,
    });
    expect(other.tokens).toBe(result.tokens - sentences[0].tokens.length);
  });

  test('goes on after an interruption to the same result, on any number of threads', async () => {
    const [stop, folder] = [new AbortController(), path()];
    const onProgress = ({ stage, done }) => stage === 'memory' && done === 1 && stop.abort();
    const run = { ...options, output: folder, threads: 1 };
    await expect(crossval({ ...run, signal: stop.signal, onProgress })).rejects.toThrow(/abort/);
    expect(untimed(await crossval(run))).toEqual(untimed(result));
  });

  test.skipIf(!hasRedis)('runs on a cluster, whose workers get the vectors too', async () => {
    const shared = path('shared');
    mkdirSync(shared);
    const cluster = await startCluster(shared, 1);
    const spread = await crossval({
      ...options,
      methods: ['brill', 'neural'],
      vectors: toyVectors(),
      output: join(shared, 'folds'),
      cluster: cluster.url,
    }).finally(cluster.stop);
    expect(untimed(spread).systems[0]).toEqual(untimed(result).systems[0]);
    expect(spread.systems[1].unknown).toBeGreaterThan(0.9);
  });

  test('tests on plain text where it can, and a token cut differently is wrong', () => {
    const lines = Array.from({ length: 20 }, (_, index) => `Ela/PRON tem/VERB ${index}/NUM <./PUNCT`);
    const corpus = file(treebank([...lines, 'Ela/PRON te/VERB <m/VERB 77/NUM <./PUNCT'].join('\n')));
    const run = (...more) =>
      JSON.parse(
        halvec(['crossval', corpus, '--methods', 'memory', '--folds', '2', '-o', path(), '--json', ...more])
          .stdout,
      );
    expect(run()).toMatchObject({ plainText: true, systems: [{ accuracy: 83 / 85 }], combinations: [] });
    expect(run('--no-plain-text').plainText).toBe(false);
  });

  test('refuses what it cannot do', async () => {
    const refusal = (more) => expect(crossval({ ...options, output: path(), ...more })).rejects;
    await refusal({ inputs: [file('a_X b_Y\nA_X B_Y\n')] }).toThrow(/too few for 2 folds/);
    await refusal({ plainText: true }).toThrow(/no spacing marks/);
    await refusal({ methods: ['brill', 'brill'] }).toThrow(/each method once/);
    await refusal({ vectors: toyVectors() }).toThrow(/only neural takes `vectors`/);
  });
});
