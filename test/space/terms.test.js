import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import {
  build,
  compare,
  count,
  embedTexts,
  evaluate,
  exportVectors,
  info,
  loadVectors,
  merge,
  neighbors,
  reduce,
  train,
  VectorTable,
} from '../../src/index.ts';
import { readPhraseList } from '../../src/space/phrase-list.ts';
import { halvec } from '../support/cli.js';
import { randomParagraphs, textOf, withNames } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file, path } = scratchFolder();
const inputs = [1, 2].map((seed) =>
  file(withNames(textOf(randomParagraphs({ paragraphs: 300, words: 300, seed })))),
);
const SMALL = { dim: 8, threads: 1 };
const BOTH = { ...SMALL, phrases: true, cased: true };
const bytesOf = (space) => readFileSync(join(space, 'vectors.halvec')).toString('base64');

async function built(options) {
  const output = path();
  await build({ inputs, output, ...SMALL, ...options });
  return output;
}

let plain;
let both;
beforeAll(async () => {
  [plain, both] = [await built(), await built(BOTH)];
});

test.each(['default', 'semantic', 'subword', 'paper'])(
  'phrases change no word of the %s preset',
  async (preset) => {
    const without = await loadVectors(preset === 'default' ? plain : await built({ preset }));
    const table = await loadVectors(await built({ preset, phrases: true }));
    expect([...table.words].filter((word) => !word.includes(' '))).toEqual([...without.words]);
    for (const word of without.words) expect(table.vector(word)).toEqual(without.vector(word));
    expect(table.entry('Rio de Janeiro').word).toBe('rio de janeiro');
    expect([...table.frequencies]).toEqual([...table.frequencies].sort((a, b) => b - a));
  },
);

test('forms are looked up as typed, and each lies among the words that it stands for', async () => {
  const table = await loadVectors(both);
  const typed = ['Porto', 'porto', 'PORTO', 'janeiro', 'rio  de janeiro', 'Rio_de_Janeiro', 'Buraco Negro'];
  expect(typed.map((word) => table.entry(word).word)).toEqual([
    'Porto',
    'porto',
    'porto',
    'Janeiro',
    'Rio de Janeiro',
    'Rio de Janeiro',
    'buraco negro',
  ]);
  // `Porto` stands for a word of class 3, and `porto` for one of class 1.
  expect(table.similarity('Porto', 'w8')).toBeGreaterThan(table.similarity('Porto', 'w6') + 0.3);
  expect(table.similarity('porto', 'w6')).toBeGreaterThan(table.similarity('porto', 'w8') + 0.3);
  const uses = (await loadVectors(plain)).entry('porto').frequency;
  expect(table.entry('Porto').frequency + table.entry('porto').frequency).toBe(uses);
  const [answer] = await neighbors({ vectors: both, queries: ['Rio de Janeiro'], k: 1, explain: true });
  expect(answer.neighbors[0].contexts.length).toBeGreaterThan(0);
  await info({ path: both, verify: true });
});

test.each(['default', 'subword'])(
  '%s: adding, merging, resuming and other resources give the same bytes',
  async (preset) => {
    const settings = { ...BOTH, preset };
    const [added, part, merged, resumed] = [path(), path(), path(), path()];
    await count({ inputs: [inputs[0]], output: added, ...settings });
    await count({ inputs: [inputs[1]], output: part, ...settings });
    await merge({ spaces: [part, added], output: merged, threads: 1 });
    await reduce({ space: merged, threads: 1, memory: '256M' });
    await build({ inputs: [inputs[1]], output: added, add: true, threads: 2 });
    for (const last of [
      'listing forms',
      'finding terms',
      'choosing phrases',
      'counting terms',
      'storing terms',
      'projecting',
    ]) {
      const control = new AbortController();
      const onProgress = ({ stage }) => stage === last && control.abort();
      await expect(
        build({ inputs, output: resumed, ...settings, onProgress, signal: control.signal }),
      ).rejects.toThrow(/abort/);
    }
    await build({ inputs, output: resumed, ...settings });
    expect([added, merged, resumed].map(bytesOf)).toEqual(Array(3).fill(bytesOf(await built(settings))));
    await reduce({ space: added, phrases: false, cased: false, threads: 1 });
    expect(bytesOf(added)).toBe(bytesOf(await built({ preset })));
  },
);

test('phrases that are as frequent keep their order, whichever text comes first', async () => {
  const [first, second] = ['Pedro', 'Tiago'].map((name) => file(`w0 w1 São ${name} w2\n`.repeat(6)));
  const one = await built({ inputs: [inputs[0], first, second], phrases: true });
  expect((await loadVectors(one)).has('São Tiago')).toBe(true);
  expect(bytesOf(await built({ inputs: [inputs[0], second, first], phrases: true }))).toBe(bytesOf(one));
});

test.each([
  'São Paulo;12\nWashington, D.C.;7\nApollo 11;5\n',
  'São Paulo,12\n"Washington, D.C.",7\nApollo 11,5\n',
  '"São Paulo"\t"12"\n"Washington, D.C."\t"7"\n"Apollo 11"\t"5"\n',
  'São_Paulo 12\nWashington,_D.C. 7\nApollo_11 5\n',
  'São Paulo\nWashington, D.C.\nApollo 11\n',
])('a list is read from %j', async (text) => {
  expect(await readPhraseList(file(text))).toEqual(['São Paulo', 'Washington, D.C.', 'Apollo 11']);
});

test("a user's list stays with the space, and takes the place of finding", async () => {
  const phraseList = file('\ufeffRio_de\t12\r\n\r\n  w0  W1 \r\nw0 w3\nw1\nnot there\n');
  const output = path();
  const summary = await build({ inputs: [inputs[0]], output, phraseList, ...SMALL });
  expect(summary).toMatchObject({ phrases: 2, phrasesWithoutVector: 3 });
  await build({ inputs: [inputs[1]], output, add: true, threads: 1 });
  expect([...(await loadVectors(output)).words].filter((word) => word.includes(' '))).toEqual([
    'rio de',
    'w0 w1',
  ]);
  await expect(reduce({ space: output, phraseList: file('um\ndois\n') })).rejects.toThrow(
    /no line here has two words/,
  );
});

test('exports join phrases with _, and say when all is in lower case', async () => {
  const output = path();
  expect((await exportVectors({ vectors: both, output })).lowerCase).toBeUndefined();
  expect(readFileSync(output, 'utf8')).toMatch(/^Rio_de_Janeiro /m);
  expect((await loadVectors(output)).vector('Rio de Janeiro')).toEqual(
    (await loadVectors(both)).vector('Rio de Janeiro'),
  );
  expect(halvec(['export', plain, '-o', path()]).stderr).toMatch(/in lower case.*--cased/);
});

test('a phrase that has no vector is answered with the option and its words', async () => {
  expect(halvec(['neighbors', plain, 'buraco negro']).stderr).toMatch(/with --phrases\. .*"buraco \+ negro"/);
  const words = await loadVectors(plain);
  expect(() => words.vector('buraco_negro')).toThrow(/with `phrases`\. .*"buraco \+ negro"/);
  const table = await loadVectors(both);
  expect(() => table.vector('negro buraco')).toThrow(
    /vocabulary\. For the sum of its words, ask for "negro \+ buraco"/,
  );
});

test('a released space must be read again for its case, and takes a list without', async () => {
  const space = path();
  cpSync(new URL('fixtures/version-1', import.meta.url), space, { recursive: true });
  for (const option of ['cased', 'phrases'])
    await expect(reduce({ space, [option]: true })).rejects.toThrow(/must be read again/);
  const onProgress = ({ stage }) => expect(stage).not.toBe('reading');
  await expect(build({ inputs, output: space, add: true, cased: true, onProgress })).rejects.toThrow(
    /read again/,
  );
  await reduce({ space, phraseList: file('o gato\n'), dim: 2, threads: 1 });
  expect((await loadVectors(space)).has('O gato')).toBe(true);
});

test("a text's words are taken as written, and phrases change no text's vector", async () => {
  const vectorsOf = async (space, ...texts) =>
    embedTexts(await loadVectors(space), texts).map(({ vector }) => vector);
  const [name, noun, likeName, likeNoun] = await vectorsOf(both, 'Porto', 'porto', 'w8', 'w6');
  const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  expect(dot(name, likeName)).toBeGreaterThan(dot(name, likeNoun) + 0.3);
  expect(dot(noun, likeNoun)).toBeGreaterThan(dot(noun, likeName) + 0.3);
  const text = 'Rio de Janeiro w0 w7';
  expect(await vectorsOf(await built({ phrases: true }), text)).toEqual(await vectorsOf(plain, text));
});

test("parting a word's forms is no change of its use", async () => {
  const copy = await built({ inputs: inputs.map((input) => file(readFileSync(input))) });
  for (const [before, after] of [
    [copy, both],
    [both, copy],
  ]) {
    const { moved, scoredBy } = await compare({ before, after, top: 1000 });
    expect(scoredBy).toBe('counts');
    expect(moved.find(({ word }) => word === 'porto')).toMatchObject({ score: 0, gained: [], lost: [] });
  }
  const text = { language: 'pt', foldDigits: false, tokenized: false };
  const rows = Float32Array.of(1, 0, 1, 1, 0, 1);
  const before = new VectorTable({ words: ['lisboa', 'porto', 'cais'], dimensions: 2, rows, text });
  const after = new VectorTable({
    ...before,
    words: ['Lisboa', 'Porto', 'porto'],
    text: { ...text, cased: true },
  });
  expect((await compare({ before, after, queries: ['Lisboa'], k: 1 })).words[0].overlap).toBe(1);
});

test('a tagger takes no phrase for a word, and scores ignore case', async () => {
  const output = path();
  await train({ inputs: [file(treebank(PORTUGUESE))], output, vectors: both, epochs: 1, threads: 1 });
  const words = [...(await loadVectors(output)).words];
  expect(words).toEqual(expect.arrayContaining(['porto', 'janeiro']));
  expect(words.filter((word) => /\s|\p{Lu}/u.test(word))).toEqual([]);
  const scoreOf = async (word) =>
    (await evaluate({ vectors: both, similarity: [file(`${word}\tw8\t9\n${word}\tw6\t1\nw0\tw2\t5\n`)] }))
      .similarity[0].pearson;
  expect(await scoreOf('Porto')).toBe(await scoreOf('porto'));
});
