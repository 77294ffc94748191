// Whatever part of a stored file is damaged, a command refuses in plain words or gives the undamaged answer.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import * as browser from '../src/browser.ts';
import * as halvec from '../src/index.ts';
import { randomParagraphs, textOf } from './support/corpus.js';
import { damagedCopies } from './support/damage.js';
import { scratchFolder } from './support/scratch.js';

const scratch = scratchFolder();
const paragraphs = randomParagraphs({ paragraphs: 200, words: 600 });
const text = scratch.file(textOf(paragraphs));
const sentence = scratch.file('w1 w2 w3 w104 novo\n');
const tagged = scratch.file(
  textOf(paragraphs.slice(0, 20).map((words) => words.map((word) => `${word}_T${word.slice(1) % 5}`))),
);
const dictionary = scratch.file(
  textOf(Array.from({ length: 600 }, (_, n) => [`w${n}\tw${n % 7}\tT${n % 5}`])),
);
const [space, model, brill, lexicon] = ['space', 'model', 'brill', 'lexicon'].map(scratch.path);
const vectors = join(space, 'vectors.halvec');
const ONE = { threads: 1 };
const BUILD = { inputs: [text], dim: 24, minCount: 1, ...ONE };

beforeAll(async () => {
  await halvec.build({ ...BUILD, output: space });
  await halvec.lexicon({ input: dictionary, output: lexicon });
  await halvec.train({ inputs: [tagged], output: model, vectors: space, epochs: 1, ...ONE });
  await halvec.train({ inputs: [tagged], output: brill, method: 'brill', ...ONE });
});

/** What a command writes to the path that it is given. */
async function written(command, within = '') {
  const output = scratch.path('output');
  rmSync(output, { recursive: true, force: true });
  await command(output);
  return readFileSync(join(output, within), 'base64');
}

const refusal = (error) => (error instanceof halvec.HalvecError ? 'refused' : error);
const verify = (path) => halvec.info({ path, verify: true });

/** Runs `commands` on a fresh copy of `original`, for each way to damage its `file`. Returns how many refused. */
async function checkCommands(original, file, commands) {
  const copy = scratch.path('copy');
  const run = (command, bytes) => {
    rmSync(copy, { recursive: true, force: true });
    cpSync(original, copy, { recursive: true });
    writeFileSync(join(copy, file), bytes);
    return command(copy);
  };
  const whole = readFileSync(join(original, file));
  const refusals = {};
  for (const [name, command] of Object.entries(commands)) {
    const answer = await run(command, whole);
    refusals[name] = 0;
    for (const { bytes, label } of damagedCopies(whole)) {
      const outcome = await run(command, bytes).catch(refusal);
      if (outcome === 'refused') refusals[name]++;
      else expect(outcome, `${name} after ${label} of ${file}`).toEqual(answer);
    }
  }
  return { refusals, damages: [...damagedCopies(whole)].length };
}

async function checkFile(path, commands) {
  const info = (path) => halvec.info({ path });
  const { refusals, damages } = await checkCommands(path, '', { ...commands, info, verify });
  expect(refusals.verify).toBe(damages);
  return refusals;
}

const LOOKUPS = {
  neighbors: (vectors) => halvec.neighbors({ vectors, queries: ['w1', 'w7 - w2'], k: 30 }),
  similarity: (vectors) => halvec.similarity({ vectors, first: 'w1', second: 'w104' }),
  analogy: (vectors) => halvec.analogy({ vectors, a: 'w1', b: 'w6', c: 'w2' }),
  export: (vectors) => written((output) => halvec.exportVectors({ vectors, output, to: 'word2vec-binary' })),
};

test('vectors', async () => {
  const pairs = scratch.file('w1 w6 9\nw1 w2 2\nw3 w8 7\nw4 w5 1\n');
  const refusals = await checkFile(vectors, {
    ...LOOKUPS,
    infer: (vectors) => halvec.neighbors({ vectors, queries: ['w10000'], infer: true }),
    compare: (after) => halvec.compare({ before: vectors, after, among: 20 }),
    evaluate: (vectors) => halvec.evaluate({ vectors, similarity: [pairs] }),
    convert: (vectors) => written((output) => halvec.exportVectors({ vectors, output, to: 'halvec' })),
    load: async (path) => (await halvec.loadVectors(path)).neighbors('w1'),
    train: (vectors) =>
      written((output) => halvec.train({ inputs: [tagged], vectors, output, epochs: 1, ...ONE })),
    browser: async (path) => browser.decodeVectors(readFileSync(path)).neighbors('w1'),
  });
  expect(refusals.similarity).toBeLessThan(refusals.verify);
});

const TAGGING = {
  tag: (model) => written((output) => halvec.tag({ model, inputs: [sentence], output, to: 'jsonl', ...ONE })),
  score: (model) =>
    halvec.score({ gold: tagged, systems: [model] }).then(({ systems }) => systems[0].accuracy),
  load: async (path) => (await halvec.loadTagger(path)).tag('w1 w2 novo'),
  browser: async (path) => (await browser.loadTagger(readFileSync(path))).tag('w1 w2 novo'),
};

test('a network', () =>
  checkFile(model, { ...TAGGING, neighbors: LOOKUPS.neighbors, export: LOOKUPS.export }));

test('a network without checksums whose end is zeroed', async () => {
  const bytes = gunzipSync(readFileSync('test/taggers/fixtures/version-1/pt-neural.model.gz'));
  const path = scratch.file(bytes.fill(0, bytes.length - 2 ** 13));
  for (const command of [...Object.values(TAGGING), verify])
    await expect(command(path)).rejects.toThrow('part of it is all zeros');
});

test('a model of rules', async () => {
  const { rules } = await import('../src/api/rules.ts');
  await checkFile(brill, {
    ...TAGGING,
    rules: async (model) => rules({ model }),
    ensemble: (member) => written((output) => halvec.ensemble({ models: [member, brill], output })),
  });
});

test('a dictionary', () => {
  return checkFile(lexicon, {
    copy: (input) => written((output) => halvec.lexicon({ input, output })),
    reanalyse: (lexicon) =>
      written((output) => halvec.corpusReanalyse({ inputs: [tagged], lexicon, output })),
    train: (lexicon) =>
      written((output) => halvec.train({ inputs: [tagged], lexicon, output, method: 'brill', ...ONE })),
  });
});

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'))
    .sort();
const fileIn = (folder, pattern) => filesIn(folder).find((name) => pattern.test(name));
const vectorsIn = (space) => readFileSync(join(space, 'vectors.halvec'), 'base64');

describe('a space', () => {
  const reduce = (space) => halvec.reduce({ space, dim: 4, ...ONE }).then(() => vectorsIn(space));
  const recount = (space) => halvec.reduce({ space, window: 2, ...ONE }).then(() => vectorsIn(space));
  const explain = (vectors) => halvec.neighbors({ vectors, queries: ['w1'], k: 1000, explain: true });
  const merge = (space) =>
    written((output) => halvec.merge({ spaces: [space], output, ...ONE }), 'manifest.json');
  const info = (path) => halvec.info({ path });

  test.each([
    [/^manifest/, { info, reduce, explain, merge }],
    [/part\.json$/, { recount, merge }],
    [/^spool.*\d$/, { recount, merge }],
    [/vocabulary$/, { reduce, explain }],
    [/totals$/, { reduce, explain }],
    [/\.ldb$/, { reduce, explain }],
    [/^counts.*MANIFEST/, { reduce, explain }],
    [/^vectors/, { info, explain }],
  ])('%s', async (pattern, commands) => {
    const { refusals } = await checkCommands(space, fileIn(space, pattern), { ...commands, verify });
    expect(refusals.verify).toBeGreaterThan(0);
  });

  test.each([
    [/^spool.*\d$/, 3],
    [/vocabulary$/, 2],
    [/totals$/, 2],
  ])('of version 1: %s', (pattern, window) => {
    const old = 'test/space/fixtures/version-1';
    const reduce = (space) => halvec.reduce({ space, window, dim: 2, ...ONE }).then(() => vectorsIn(space));
    return checkCommands(old, fileIn(old, pattern), { reduce });
  });

  test.each([
    [/\.ldb$/, 'explain'],
    [/^vectors/, 'export'],
  ])('of version 1: %s, read by %s', async (pattern, command) => {
    const old = 'test/space/fixtures/version-1';
    const queries = [...(await halvec.loadVectors(old)).words];
    const commands = {
      explain: (vectors) => halvec.neighbors({ vectors, queries, explain: true }),
      export: LOOKUPS.export,
    };
    const { refusals } = await checkCommands(old, fileIn(old, pattern), { [command]: commands[command] });
    expect(refusals[command]).toBeGreaterThan(0);
  });

  test('its lock holds nothing, and is made again', async () => {
    expect((await checkCommands(space, 'lock/CURRENT', { verify })).refusals).toEqual({ verify: 0 });
  });

  const zeroed = (path) => writeFileSync(path, Buffer.alloc(statSync(path).size));
  const emptied = (path) => writeFileSync(path, '');

  test.each([
    ['storing', /counting\//, zeroed],
    ['storing', /done\/counting-0$/, emptied],
    ['fitting', /weights\//, rmSync],
  ])('a run that a power cut stopped at %s, and robbed of %s, goes on', async (last, pattern, harm) => {
    const [output, control] = [scratch.path(), new AbortController()];
    const onProgress = ({ stage }) => stage === last && control.abort();
    await expect(halvec.build({ ...BUILD, output, onProgress, signal: control.signal })).rejects.toThrow(
      /abort/i,
    );
    harm(join(output, fileIn(output, pattern)));
    await halvec.build({ ...BUILD, output });
    expect(vectorsIn(output)).toBe(vectorsIn(space));
  });
});

describe('a search graph', () => {
  const folder = scratch.path('indexed');
  const search = (path) =>
    halvec.neighbors({ vectors: join(path, 'table'), queries: ['w1'], approximate: true, recall: 0.5 });
  beforeAll(async () => {
    await halvec.exportVectors({ vectors, output: join(folder, 'table'), to: 'halvec', top: 60 });
    await search(folder);
  });

  test.each([/graph$/, /tuning$/])('%s is made again', async (pattern) => {
    const file = fileIn(folder, pattern);
    const mended = async (path) => [await search(path), readFileSync(join(path, file), 'base64')];
    expect((await checkCommands(folder, file, { mended })).refusals).toEqual({ mended: 0 });
    await checkFile(join(folder, file), {});
  });
});

test("a training's checkpoint", async () => {
  const [folder, control] = [scratch.path(), new AbortController()];
  const train = (folder, control) =>
    halvec.train({
      inputs: [tagged],
      output: join(folder, 'model'),
      method: 'maxent',
      epochs: 3,
      ...ONE,
      ...control,
    });
  const onProgress = () => existsSync(join(folder, 'model.checkpoint')) && control.abort();
  await expect(train(folder, { onProgress, signal: control.signal })).rejects.toThrow(/abort/i);
  const resume = (folder) => train(folder).then(() => readFileSync(join(folder, 'model'), 'base64'));
  expect((await checkCommands(folder, 'model.checkpoint', { resume })).refusals.resume).toBeGreaterThan(0);
});

test("a cross-validation's predictions", async () => {
  const [output, memory] = [scratch.path(), scratch.path()];
  await halvec.crossval({ inputs: [tagged], output, methods: ['brill', 'memory'], folds: 2, ...ONE });
  await halvec.train({ inputs: [tagged], output: memory, method: 'memory', ...ONE });
  await checkFile(join(output, 'predictions.halvec'), {
    ensemble: (path) =>
      written((output) =>
        halvec.ensemble({ models: [brill, memory], fitOn: [path], strategy: 'weighted', output }),
      ),
  });
});
