import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { createClient } from '../../src/http/client.ts';
import { LIMITS, OPERATIONS } from '../../src/http/contract.ts';
import { compareWord, mostMoved } from '../../src/vectors/compare.ts';
import { scratchFolder } from '../support/scratch.js';
import { wordsOf } from '../vectors/support.js';
import { after, before, ODD_WORDS, save, send, servers } from './support.js';

const scratch = scratchFolder();
const start = servers();
let url;
let client;

beforeAll(async () => {
  ({ url } = await start({
    vectors: [await save(before, scratch.path('before')), await save(after, scratch.path('after'))],
  }));
  client = createClient(url);
});

describe('answers', () => {
  test('GET /api/neighbors has the fixed shape', async () => {
    const answer = await (await fetch(`${url}/api/neighbors?word=rei&k=2`)).json();
    expect(answer).toEqual({
      word: 'rei',
      neighbors: [
        { word: 'príncipe', similarity: expect.closeTo(1.94 / Math.sqrt(2.01 * 1.97), 6), frequency: 4996 },
        { word: 'homem', similarity: expect.closeTo(1.01 / Math.sqrt(2.01 * 1.01), 6), frequency: 4999 },
      ],
    });
  });

  test.each(['REI', 'rei - homem + mulher', ...ODD_WORDS])(
    "the neighbours of %s are the library's",
    async (word) => {
      expect((await client.neighbors({ word })).neighbors).toEqual(before.neighbors(word));
    },
  );

  test('similarity, analogy and completion', async () => {
    expect(await client.similarity({ first: 'homem', second: 'mulher' })).toMatchObject({
      similarity: expect.closeTo(0.01 / 1.01, 6),
    });
    expect(wordsOf((await client.analogy({ a: 'homem', b: 'rei', c: 'mulher', k: 1 })).neighbors)).toEqual([
      'rainha',
    ]);
    expect(await client.complete({ prefix: 'R' })).toEqual([
      { word: 'rei', frequency: 5000 },
      { word: 'rainha', frequency: 4997 },
    ]);
  });

  test('a batch answers each query in its place, the faulty ones too', async () => {
    const answers = await client.neighborsOfMany({ queries: ['rei', 'rainah', [0, 0, 0, -1], [1, 2]], k: 1 });
    expect(answers).toMatchObject([
      { neighbors: [{ word: 'príncipe' }] },
      { word: 'rainah', suggestions: ['rainha'] },
      { neighbors: [{ word: 'lisboa' }] },
      { error: expect.stringContaining('has 2 numbers') },
    ]);
  });

  test('unknown words are inferred on request alone, and marked', async () => {
    const [word, inferred] = ['rainah', ['rainah']];
    const marked = { inferred, neighbors: [{ word: 'rainha' }] };
    expect(await client.neighbors({ word, k: 1, infer: true })).toMatchObject(marked);
    expect(await client.neighborsOfMany({ queries: [word], k: 1, infer: true })).toMatchObject([marked]);
    expect(await client.similarity({ first: word, second: 'rei', infer: true })).toMatchObject({ inferred });
    expect(await client.analogy({ a: 'rei', b: word, c: 'homem', infer: true })).toMatchObject({ inferred });
    expect(await client.vectors({ words: [word, '水'], infer: true })).toEqual([
      { word, inferred, vector: [...before.vector('rainha')] },
      null,
    ]);
    await expect(client.neighbors({ word, infer: false })).rejects.toMatchObject({ status: 404 });
    await expect(client.neighbors({ word, infer: 'maybe' })).rejects.toThrow('`infer` must be true or false');
  });

  test('a body may come in chunks, with a byte-order mark and any content type', async () => {
    const { text } = await send(url, '/api/neighbors', { body: ['\ufeff{"queries": ', '["rei"]}\r\n'] });
    expect(JSON.parse(text)).toEqual([{ neighbors: before.neighbors('rei') }]);
  });

  test('a comparison gives former ranks and marks unseen words', async () => {
    const comparison = await client.compare({ word: 'rei', k: 3 });
    expect(comparison).toEqual(compareWord(before, after, 'rei', { k: 3 }));
    expect(comparison.after[0]).toMatchObject({ word: 'homem', unseen: true });
    expect(comparison.formerRanks).toEqual([2, 1, 3]);
    expect((await client.compare({ word: 'rei', k: 1 })).formerRanks).toEqual([null]);
    await expect(client.compare({ word: 'lisboa' })).rejects.toThrow(
      'after: "lisboa" is not in the vocabulary',
    );
    expect(await client.moved()).toEqual(await mostMoved(before, after));
  });

  test('vectors come bit for bit, as JSON and as float32', async () => {
    const [rei, lisboa] = ['rei', 'lisboa'].map((word) => [...before.vector(word)]);
    expect(await client.vectors({ words: ['nada', 'Rei'] })).toEqual([
      null,
      { word: 'rei', frequency: 5000, vector: rei },
    ]);
    expect([...(await client.rowsOfWords({ words: ['lisboa', 'rei'] }))]).toEqual([...lisboa, ...rei]);
    await expect(client.rowsOfWords({ words: ['rei', 'nada'] })).rejects.toMatchObject({
      status: 404,
      word: 'nada',
    });
  });

  test('pages end with the vocabulary', async () => {
    const last = before.size - 1;
    expect(wordsOf(await client.words({ start: last }))).toEqual([before.words.at(last)]);
    expect(await client.rows({ start: last })).toEqual(before.vectorAt(last));
    expect(await client.words({ start: last + 9 })).toEqual([]);
    expect(await client.rows({ start: last + 9 })).toHaveLength(0);
  });
});

describe('refusals', () => {
  const json = JSON.stringify;
  const many = (length) => Array.from({ length }, () => 'rei');
  test.each([
    ['/api/neighbors?word=rainah', 404, 'Near spellings: rainha'],
    ['/api/neighbors?word=constructor', 404, '"constructor" is not in'],
    ['/api/neighbors', 400, '`word` is required'],
    ['/api/neighbors?word=', 400, '`word` must be a word'],
    ...['0', '1001', '-1', '2.5', '1e2', 'ten', ''].map((k) => [
      `/api/neighbors?word=rei&k=${k}`,
      400,
      'from 1 to 1000',
    ]),
    ['/api/neighbors?word=rei&word=homem', 400, 'give `word` once only'],
    ['/api/neighbors?wrod=rei', 400, '`wrod` is not an option. Did you mean `word`?'],
    ['/api/neighbors?word=rei&space=../before', 400, 'It has: before, after'],
    ['/api/neighbors?word=pr%EDncipe', 400, 'UTF-8'],
    [`/api/neighbors?word=${'a'.repeat(1001)}`, 400, 'at most 1000 characters'],
    ['/api/vectors', 405, 'takes POST, not GET'],
    ['/api/nothing', 404, '/api/openapi.json'],
  ])('GET %s', async (path, status, message) => {
    const response = await send(url, path);
    expect(response.status).toBe(status);
    expect(JSON.parse(response.text).error).toContain(message);
  });

  const oversized = json({ queries: [], space: 'x'.repeat(LIMITS.bodyBytes) });
  test.each([
    ['broken JSON', '{"queries": [', 400, 'must be JSON'],
    ['Latin-1', Buffer.from('{"queries": ["príncipe"]}', 'latin1'), 400, 'UTF-8'],
    ['a list for an object', '[]', 400, 'must be one object'],
    ['a null in a vector', '{"queries": ["rei", [1, null]]}', 400, 'each of `queries` must be'],
    ['too many queries', json({ queries: many(1001) }), 400, 'at most 1000'],
    ['too many neighbours', json({ queries: many(101), k: 1000 }), 400, 'queries times k'],
    ['a body too large', oversized, 413, 'over 1048576 bytes'],
    ['a body too large, of no stated length', [oversized], 413, 'over 1048576 bytes'],
  ])('POST with %s', async (_, body, status, message) => {
    const response = await send(url, '/api/neighbors', { body });
    expect(response.status).toBe(status);
    expect(JSON.parse(response.text).error).toContain(message);
  });

  test('a client that is still sending gets its 413', async () => {
    await expect(client.vectors({ words: ['x'.repeat(8 * LIMITS.bodyBytes)] })).rejects.toMatchObject({
      status: 413,
    });
    expect(await client.health()).toEqual({ status: 'ok' });
  });

  test('no parameters make the server itself fail', async () => {
    const value = fc.oneof(
      fc.constantFrom('rei', 'rei - rei', '3', 'after', '__proto__'),
      fc.string({ unit: 'binary' }),
      fc.jsonValue(),
    );
    const requests = fc.constantFrom(...Object.entries(OPERATIONS)).chain(([name, { input }]) => {
      const fields = Object.keys(input).map((key) => [key, fc.oneof(value, fc.array(value))]);
      return fc.tuple(fc.constant(name), fc.record(Object.fromEntries(fields), { requiredKeys: [] }));
    });
    const isHandled = ([name, request]) =>
      client[name](request).then(
        () => true,
        ({ status }) => status < 500,
      );
    await fc.assert(fc.asyncProperty(requests, isHandled), { numRuns: 300 });
  });
});

describe('the OpenAPI description', () => {
  const EXAMPLES = {
    word: 'rei',
    a: 'homem',
    b: 'rei',
    c: 'mulher',
    first: 'rei',
    second: 'homem',
    prefix: 'r',
    words: ['rei'],
    texts: ['o rei'],
    queries: ['rei', 'nada'],
  };

  test('is enough to call every operation, and to check its answer', async () => {
    const { openapi, paths, components } = await (await fetch(`${url}/api/openapi.json`)).json();
    expect(openapi).toBe('3.1.0');
    const schemaOf = (schema) =>
      z.fromJSONSchema(
        JSON.parse(
          JSON.stringify({ ...schema, $defs: components.schemas }).replaceAll('components/schemas', '$defs'),
        ),
      );
    const called = [];
    for (const [path, methods] of Object.entries(paths)) {
      for (const [method, { operationId, parameters, requestBody, responses }] of Object.entries(methods)) {
        const body = requestBody?.content['application/json'].schema;
        const required =
          parameters?.filter(({ required }) => required).map(({ name }) => name) ??
          (body.anyOf?.[0] ?? body).required;
        const request = Object.fromEntries(required.map((name) => [name, EXAMPLES[name] ?? '']));
        const response = await (method === 'get'
          ? fetch(`${url}${path}?${new URLSearchParams(request)}`)
          : fetch(url + path, { method, body: JSON.stringify(request) }));
        expect(response.ok, operationId).toBe(operationId !== 'tag');
        const { schema } = responses[response.ok ? 200 : '4XX'].content[response.headers.get('content-type')];
        if (schema) schemaOf(schema).parse(await response.json());
        called.push(operationId);
      }
    }
    // These two are other bodies of `tag`.
    expect([...called, 'tagTexts', 'tagTokens'].sort()).toEqual(Object.keys(client).sort());
  });
});
