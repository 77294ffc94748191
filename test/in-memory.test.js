// What a program holds, given in place of files.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import * as browser from '../src/browser.ts';
import { build, count, exportVectors, extract, loadTagger, loadVectors, train } from '../src/index.ts';
import { randomParagraphs } from './support/corpus.js';
import { scratchFolder } from './support/scratch.js';
import { PORTUGUESE, treebank } from './support/treebank.js';
import { asWordTag, toySentences, toyVectors } from './taggers/toy-language.js';
import { entriesOf, ROYALS, tableOf } from './vectors/support.js';

const scratch = scratchFolder();

async function* slowly(items) {
  for (const item of items) yield await item;
}

describe('texts', () => {
  const texts = randomParagraphs({ paragraphs: 4000, words: 300 }).map((words, index) =>
    words.join(index % 50 ? ' ' : '\n'),
  );
  const vectorsFrom = async (inputs) => {
    const output = scratch.path();
    await build({ inputs, output, dim: 8, threads: 1 });
    return readFileSync(join(output, 'vectors.halvec')).toString('base64');
  };

  test('give the vectors that a file of JSON Lines does', async () => {
    const file = scratch.file(texts.map((text) => `${JSON.stringify({ text })}\n`).join(''), 'a.jsonl');
    const expected = await vectorsFrom([file]);
    for (const inputs of [texts.values(), slowly(texts)]) expect(await vectorsFrom(inputs)).toBe(expected);
  });

  test('are never taken for markup, a path or nothing', async () => {
    const odd = ['<doc id="1">', '{"text": "x"}', 'corpora/text', '', 'fim\r\nde linha'];
    const pieces = [];
    await extract({ inputs: Readable.from(odd), output: (bytes) => void pieces.push(Buffer.from(bytes)) });
    const lines = Buffer.concat(pieces).toString().split(/\n+/);
    expect(lines).toEqual([...odd.slice(0, 3), 'fim', 'de linha', '']);
  });

  test('are added to a space, each time anew', async () => {
    const options = { output: scratch.path(), minCount: 1, threads: 1 };
    await count({ ...options, inputs: new Set(['o mar azul']) });
    expect(await count({ ...options, inputs: new Set(['o rio verde']), add: true })).toMatchObject({
      tokens: 6,
      words: 5,
    });
  });

  test.each([
    [['um', { text: 'dois' }].values(), 'text 2 of `inputs` must be a string'],
    [['O rei de Portugal partiu.'], 'a program gives its texts as an iterator, such as texts.values()'],
    [['Em 12/03 o rei partiu. '.repeat(20)], 'such as texts.values()'],
    [['Dom Casmurro - 2.txt'], 'Dom Casmurro - 2.txt: no such file'],
    [['Dom Casmurro - *.txt'], 'Dom Casmurro - *.txt: no file matches'],
    ['O rei', '`inputs` must be an array'],
    [[].values(), 'no text'],
  ])('are refused with the cause: %#', (inputs, message) =>
    expect(build({ inputs, output: scratch.path() })).rejects.toThrow(message),
  );

  test("pass on their source's own error", async () => {
    const failure = new Error('the database went away');
    async function* failing() {
      yield* texts;
      throw failure;
    }
    await expect(count({ inputs: failing(), output: scratch.path(), threads: 1 })).rejects.toBe(failure);
  });
});

describe('tagged sentences', () => {
  const sentences = toySentences(60);
  const pairs = sentences.map(({ tokens }) => tokens.map(({ form, tag }) => [form, tag]));
  const trained = async (inputs, output = scratch.path()) => {
    await train({ inputs, output, method: 'constrained-crf', threads: 1 });
    return loadTagger(output);
  };

  test('give the tagger that their file does', async () => {
    const fresh = toySentences(20, { unseen: true }).map(({ tokens }) => tokens.map(({ form }) => form));
    const expected = (await trained([scratch.file(asWordTag(sentences))])).tagTokens(fresh);
    for (const inputs of [sentences, pairs, slowly(pairs)])
      expect((await trained(inputs)).tagTokens(fresh)).toEqual(expected);
  });

  test("may be a tagger's own output, whose contractions are learned", async () => {
    const teacher = await trained([scratch.file(treebank(PORTUGUESE).repeat(3), 'a.conllu')]);
    const pupil = await trained(teacher.tag('Gosto do mar. Ela fala da casa. '.repeat(5)));
    const [{ tokens }] = pupil.tag('Gosto da casa.');
    expect(asWordTag([{ tokens }])).toBe('Gosto_VERB de_ADP a_DET casa_NOUN ._PUNCT\n');
  });

  const word = { form: 'mar', tag: 'N' };
  test.each([
    [{ tokens: [word, { form: 'azul' }] }, 'tokens[1].tag in sentence 2 of `inputs` must be a string'],
    [[['mar', ' ']], 'tokens[0].tag in sentence 2 of `inputs` must be a tag'],
    [[['o\tmar', 'N']], 'with no tab or line break'],
    [['o', 'mar'], 'tokens[0] in sentence 2 of `inputs` must be {form, tag} or [form, tag]'],
    ['o_ART mar_N', 'sentence 2 of `inputs` must be {tokens: [{form, tag}]}'],
    [{ tokens: [word], multiwords: [{ form: 'do', first: 0, last: 1 }] }, 'inside the sentence'],
  ])('are refused with the place and the cause: %j', async (sentence, message) => {
    const output = scratch.path();
    await expect(trained([sentences[0], sentence], output)).rejects.toThrow(message);
    expect(existsSync(output)).toBe(false);
  });

  test('give a tagger that refuses what is no list of texts', async () => {
    const tagger = await trained(pairs);
    for (const texts of [undefined, 5, Promise.resolve(['o mar'])])
      await expect(tagger.tagEach(texts).next()).rejects.toThrow('texts must be an iterable of strings');
  });

  test('must be some', () => expect(trained(slowly([]))).rejects.toThrow('holds no tagged sentence'));
});

describe('vectors', () => {
  const table = tableOf(ROYALS);
  const files = {};
  const server = createServer(({ url }, response) =>
    response.writeHead(url.slice(1) in files ? 200 : 404).end(files[url.slice(1)]),
  );
  const at = (name) => `http://127.0.0.1:${server.address().port}/${name}`;

  beforeAll(async () => {
    for (const to of ['halvec', 'word2vec', 'word2vec-binary']) {
      await exportVectors({ vectors: table, output: scratch.path(to), to });
      files[to] = readFileSync(scratch.path(to));
    }
    files.packed = gzipSync(files.word2vec);
    await once(server.listen(0, '127.0.0.1'), 'listening');
  });
  afterAll(() => server.close());

  test.each([
    ['Node', loadVectors, ['halvec', 'word2vec', 'word2vec-binary', 'packed']],
    ['a browser', browser.loadVectors, ['halvec']],
  ])('load in %s from bytes and from a URL', async (_, load, names) => {
    for (const name of names) {
      const unaligned = Uint8Array.of(0, ...files[name]).subarray(1);
      for (const source of [unaligned, unaligned.slice().buffer, at(name), new URL(at(name))])
        expect(entriesOf(await load(source))).toEqual(entriesOf(table));
    }
    expect((await load(files.halvec, { infer: true })).infers).toBe(true);
    await expect(load(at('absent'))).rejects.toThrow(`${at('absent')}: the server answered 404`);
    await expect(load(files.halvec.subarray(0, -9))).rejects.toThrow(/^the vectors: .*cut/);
    await expect(load(7)).rejects.toThrow('the vectors must be a path, a URL or bytes, not 7');
    await expect(load(at('halvec'), { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
  });

  test("load from a model's bytes, and from a file's URL", async () => {
    const output = scratch.path();
    await train({ inputs: toySentences(20), output, vectors: toyVectors(), epochs: 1, threads: 1 });
    const expected = (await loadVectors(pathToFileURL(output))).neighbors('a');
    for (const load of [loadVectors, browser.loadVectors])
      expect((await load(readFileSync(output))).neighbors('a')).toEqual(expected);
  });

  test('show programs only documented members', () => {
    const manual = readFileSync('docs/programs.md', 'utf8');
    const types = readFileSync('dist/types/vectors/table.d.ts', 'utf8').split('class VectorTable')[1];
    const members = [...types.matchAll(/^ {4}(?:readonly )?(?!constructor)(\w+)/gm)].map(([, name]) => name);
    expect(members).toContain('neighbors');
    expect(members.filter((name) => !new RegExp(`\`${name}[(\`]`).test(manual))).toEqual([]);
  });
});
