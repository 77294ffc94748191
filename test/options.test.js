// The library's door: what every function makes of its options, and how the command line words a refusal.
import { describe, expect, test } from 'vitest';
import { parseOptions } from '../src/base/options.ts';
import * as browser from '../src/browser.ts';
import { withFlags } from '../src/cli/command.ts';
import * as library from '../src/index.ts';
import * as schemas from '../src/options/index.ts';
import { halvec } from './support/cli.js';
import { COMMANDS } from './support/commands.js';
import { randomTable } from './vectors/support.js';

const SCHEMAS = { ...schemas };
const table = randomTable(20, 4);
const EXAMPLES = { wiki: 'ptwiki', cluster: 'redis://localhost' };

/** Sound values of the required options. No file is named so, but a refusal comes before any is opened. */
const leastOf = (schema) =>
  Object.fromEntries(
    Object.entries(schema)
      .filter(([, { isRequired }]) => isRequired)
      .map(([key, { item }]) => [key, EXAMPLES[key] ?? (item ? ['absent'] : 'absent')]),
  );

const call = async (name, options) =>
  ({ ...library })[name](...(name.startsWith('load') ? ['absent'] : []), options);
const refusalOf = (name, options) => call(name, options).then(expect.unreachable, (error) => error);

test('every command has a function, and a schema', () => {
  const names = [...COMMANDS.map(({ functionName }) => functionName), 'loadTagger', 'loadVectors', 'rules'];
  expect(Object.keys(SCHEMAS).sort()).toEqual(names.sort());
});

describe.each(Object.entries(SCHEMAS))('%s', (name, schema) => {
  const least = leastOf(schema);

  test('refuses an unknown option', async () => {
    const error = await refusalOf(name, { ...least, colour: 'red' });
    expect(error).toBeInstanceOf(library.UsageError);
    expect([error.option, error.message]).toEqual(['colour', expect.stringContaining('is not an option')]);
  });

  test('refuses a value of the wrong type for each option, and names its key', async () => {
    for (const key of Object.keys(schema)) {
      for (const value of [null, Symbol.iterator]) {
        const error = await refusalOf(name, { ...least, [key]: value });
        expect([error.name, error.option]).toEqual(['UsageError', key]);
      }
    }
  });

  test('needs one object, with each required option', async () => {
    for (const argument of [null, 'pt', ['pt']])
      await expect(call(name, argument)).rejects.toThrow('the options must be one object, such as {');
    for (const key of Object.keys(least))
      await expect(call(name, { ...least, [key]: undefined })).rejects.toThrow(`\`${key}\` is required`);
  });
});

test.each([
  ['neighbors', (options) => table.neighbors('w1', options), 'k'],
  ['neighborsOfEach', (options) => table.neighborsOfEach(['w1'], options), 'k'],
  ['analogy', (options) => table.analogy('w1', 'w2', 'w3', options), 'k'],
  ['compareWord', (options) => library.compareWord(table, table, 'w1', options), 'k'],
  ['mostMoved', (options) => library.mostMoved(table, table, options), 'top'],
  ['createTokenizer', library.createTokenizer, 'foldDigits'],
  ['fetchVectorTable', (options) => library.fetchVectorTable('absent', options), 'signal'],
  ["a browser's loadVectors", (options) => browser.loadVectors(new Uint8Array(), options), 'infer'],
  ["a browser's loadTagger", (options) => browser.loadTagger(new Uint8Array(), options), 'abbreviations'],
])('%s refuses unknown and ill-typed options too', async (_, use, key) => {
  await expect(async () => use({ topn: 3 })).rejects.toMatchObject({ name: 'UsageError', option: 'topn' });
  await expect(async () => use({ [key]: '3' })).rejects.toMatchObject({ name: 'UsageError', option: key });
});

test.each([
  ['build', { min_count: 1 }, '`min_count` is not an option. Did you mean `minCount`?'],
  ['build', { dimensions: 8 }, 'Did you mean `dim`?'],
  ['build', { windw: 2 }, 'Did you mean `window`?'],
  ['build', { language: 'pl' }, 'Did you mean `lang`?'],
  ['train', { epoch: 2 }, 'Did you mean `epochs`?'],
  ['lexicon', { zzz: 1 }, 'The options are: input, output, encoding, onProgress, signal.'],
  ['build', { dedupe: 'false' }, '`dedupe` must be true or false, not the string "false".'],
  ['build', { minCount: 0 }, '`minCount` must be a whole number from 1 to 4294967296, not 0.'],
  ['build', { from: ['a.txt=csv'] }, '`from` must be one of text, mediawiki'],
  [
    'tag',
    { inputs: 'news' },
    '`inputs` must be an array of 1 or more, each item a path, not the string "news".',
  ],
  ['tag', { inputs: [null] }, 'each of `inputs` must be a path, not null.'],
  ['neighbors', { vectors: Promise.resolve() }, 'a path or a loaded table, not a promise'],
  ['info', { signal: new AbortController() }, '`signal` must be an AbortSignal'],
  ['count', { cluster: 'http://me:secret@host' }, /^`cluster` must be the URL of a Redis server, [^"]*$/],
])('%s refuses %j', (name, options, message) =>
  expect(call(name, { ...leastOf(SCHEMAS[name]), ...options })).rejects.toThrow(message),
);

test.each([
  [() => library.compareWord('pt', table, 'w1'), 'must be a loaded table, not the string "pt"'],
  [() => library.mostMoved(table, 'pt'), 'must be a loaded table'],
  [() => library.similarity({ vectors: table, first: 'w1', second: {} }), 'a query must be'],
  [() => table.complete('w', { k: 3 }), 'the limit must be a number'],
])('an argument of the wrong kind is named: %#', (use, message) =>
  expect(async () => use()).rejects.toThrow(message),
);

test('values are read as people type them, and defaults are filled in', () => {
  const parse = (options) => parseOptions(schemas.count, { output: 'pt', ...options });
  expect(['256M', '1.5g', '2 GB', '2GiB', 2 ** 30].map((memory) => parse({ memory }).memory)).toEqual(
    [0.25, 1.5, 2, 2, 1].map((size) => size * 2 ** 30),
  );
  for (const memory of ['512', '100M', 'lots', '-1G', 512]) expect(() => parse({ memory })).toThrow('256M');
  expect(parse({ lang: 'pt-BR', shard: '3/8', from: ['JSONL', 'A=b=TEI'] })).toEqual({
    output: 'pt',
    lang: 'pt',
    shard: { index: 3, count: 8 },
    from: ['jsonl', 'A=b=xces'],
    add: false,
    skipErrors: false,
    tokenized: false,
  });
});

test('the command line prints keys as flags, also in what a thread threw', () => {
  expect(withFlags('Lower `minCount` or `k`, or give `from: \'text\'`. "`seed`" is no word.')).toBe(
    'Lower --min-count or -k, or give --from text. "`seed`" is no word.',
  );
  const large = `${'{"text": "a b"}\n'.repeat(9)}{"text":\n`;
  const { stderr } = halvec(['extract', '-', '--from', 'jsonl'], { input: large });
  expect(stderr).toMatch(/standard input:10: .* go on with --skip-errors\.\n$/);
  expect(halvec(['download', 'Portugal', '-o', 'dumps']).stderr).toMatch(/^halvec: <wiki> must be the name/);
});
