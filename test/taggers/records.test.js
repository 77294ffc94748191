import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadTagger, tag, train } from '../../src/index.ts';
import { membersOf } from '../../src/sources/formats/json-members.ts';
import { jsonLines, parseLines } from '../sources/writers.js';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file, path } = scratchFolder();
const model = path();

beforeAll(() =>
  train({
    inputs: [file(treebank(PORTUGUESE).repeat(30))],
    output: model,
    method: 'maxent',
    epochs: 10,
    threads: 1,
  }),
);

async function run(input, options) {
  const pieces = [];
  const summary = await tag({
    model,
    inputs: [input].flat(),
    output: (piece) => pieces.push(piece),
    ...options,
  });
  return { ...summary, text: pieces.join('') };
}
const textOf = async (input, options) => (await run(input, { textField: 'body', ...options })).text;
const recordsOf = async (input, options) => parseLines(await textOf(input, options));
/** Each record as it is written, up to its sentences. */
const ownParts = (text) => text.match(/^.*(?=,"sentences":)/gm);
const parquet = (options) => Buffer.from(parquetWriteBuffer({ rowGroupSize: 2, ...options }));

const csv = (records, delimiter) =>
  [Object.keys(records[0]), ...records.map(Object.values)]
    .map((cells) => `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)}\r\n`)
    .join('');
const WRITERS = {
  'JSON Lines': jsonLines,
  JSON: (records) => JSON.stringify(records, null, 2),
  CSV: (records) => csv(records, ','),
  'CSV with semicolons and a BOM': (records) => `\ufeff${csv(records, ';')}`,
  TSV: (records) => csv(records, '\t'),
  Parquet: (records) =>
    parquet({
      columnData: ['key', 'body'].map((name) => ({
        name,
        data: records.map((record) => record[name]),
        type: 'STRING',
      })),
    }),
};

test.each(Object.keys(WRITERS))(
  'each record of %s comes back with what the library gives its text',
  async (format) => {
    const tagger = await loadTagger(model);
    const text = fc.string({ unit: fc.constantFrom('Ela', 'do', 'mar', '😀', '\r\n', ...'.  \n\t",;\\{') });
    const withoutCodePoints = (key, value) => (key.startsWith('codePoint') ? undefined : value);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.record({ key: text, body: text }), { minLength: 1 }), async (records) => {
        const written = await textOf(file(WRITERS[format](records)), { to: 'json' });
        expect(JSON.parse(written, withoutCodePoints)).toEqual(
          records.map((record) => ({ ...record, sentences: tagger.tag(record.body) })),
        );
      }),
      { numRuns: 15 },
    );
  },
);

describe('values are unchanged', () => {
  const OWN = '{"id":12345678901234567891,"2":[4.50,1e400,{"__proto__":null}],"1":true,"body":"Ela"';

  test.each([
    ['JSON Lines', `${OWN}}\n`, 'body'],
    ['an array', `[\n ${OWN.replaceAll(',', ' ,\n')}}]`, 'body'],
    ['a wrapper', `{"count": [1],\n"data": [${OWN}}], "more": [{}]}`, 'data.body'],
  ])('in %s, long ids too', async (_, contents, textField) => {
    expect(ownParts(await textOf(file(contents), { textField }))).toEqual([OWN]);
    expect(await textOf(file(contents), { textField, to: 'conllu' })).toMatch(
      /^# newdoc id = 12345678901234567891\n/,
    );
  });

  test('in Parquet', async () => {
    const optional = (name, type, more) => ({ name, type, repetition_type: 'OPTIONAL', ...more });
    const schema = [
      { name: 'root', num_children: 5 },
      optional('id', 'INT64'),
      optional('price', 'INT64', { converted_type: 'DECIMAL', scale: 2, precision: 18 }),
      optional('at', 'INT64', { converted_type: 'TIMESTAMP_MICROS' }),
      optional('opens', 'INT64', { logical_type: { type: 'TIME', isAdjustedToUTC: false, unit: 'MICROS' } }),
      optional('body', 'BYTE_ARRAY', { converted_type: 'UTF8' }),
    ];
    const columns = {
      id: [2n ** 62n + 1n, null],
      price: [-5n, 10n ** 17n + 1n],
      at: [1_000_001n, null],
      opens: [34_200_500_000n, null],
      body: ['Ela', null],
    };
    const columnData = Object.entries(columns).map(([name, data]) => ({ name, data }));
    expect(ownParts(await textOf(file(parquet({ schema, columnData }))))).toEqual([
      '{"id":4611686018427387905,"price":-0.05,"at":"1970-01-01T00:00:01.000001Z","opens":"09:30:00.500000","body":"Ela"',
      '{"id":null,"price":1000000000000000.01,"at":null,"opens":null,"body":null',
    ]);
  });

  test("an object's members are found whatever they hold", () =>
    fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.nat(2), (object, indent) => {
        const json = JSON.stringify(object, null, indent);
        const members = [...membersOf(json)].map(([key, value]) => [key, JSON.parse(value)]);
        expect(members).toEqual(Object.entries(JSON.parse(json)));
      }),
    ));
});

test('null is an empty text, and a path may enter objects and lists', async () => {
  const records = [
    { a: { b: 'Ela' } },
    { a: null },
    { a: { b: null } },
    { a: [{ b: 'Ela.' }, { b: 'Ele.' }] },
    { a: [] },
  ];
  const found = await recordsOf(file(jsonLines(records)), { textField: 'a.b' });
  expect(found.map(({ sentences }) => sentences.length)).toEqual([1, 0, 0, 2, 0]);
});

test('records keep their order on threads, and one may fill many blocks', async () => {
  const gap = ' '.repeat(70_000);
  const long = [`${gap}Ela fala.${gap}${gap}Ele fala.${gap}`, gap.repeat(12)];
  const records = [...long, ...Array(2000).fill('Ela fala')].map((body, id) => ({ id, body }));
  const input = file(jsonLines(records));
  const found = await recordsOf(input, { threads: 2 });
  expect(found.map(({ id, sentences }) => [id, sentences.flatMap(({ tokens }) => tokens).length])).toEqual(
    records.map(({ id }) => [id, [6, 0][id] ?? 2]),
  );
  const rows = parse(await textOf(input, { to: 'csv', threads: 1 }), { columns: true });
  expect(rows.map(({ sentences }) => JSON.parse(sentences))).toEqual(found.map(({ sentences }) => sentences));
});

describe('CSV', () => {
  const ownOf = async (contents) => (await recordsOf(file(contents))).map(({ sentences: _, ...own }) => own);

  test.each([
    ['one column, whose commas are text', 'body\nsim, sim\n""\n\n', [{ body: 'sim, sim' }, { body: '' }]],
    ['stray quotes', 'n\tbody\n1\t"Bom" de 5"\n', [{ n: '1', body: '"Bom" de 5"' }]],
    ["Excel's declaration", 'sep=;\nn, m;body\n1,5;a\n', [{ 'n, m': '1,5', body: 'a' }]],
    ['columns of one name', '\n, body,\n0,a,b\n', [{ '': '0', body: 'a', '.1': 'b' }]],
  ])('is read with %s', async (_, contents, records) => expect(await ownOf(contents)).toEqual(records));

  test('is written so that no cell is a formula', async () => {
    const input = file('{"=a":-1.5,"body":"=1+1","c":"@x","d":[12345678901234567891]}\n{"body":"+ ou -"}');
    expect(parse(await textOf(input, { to: 'csv' })).map((row) => row.slice(0, -1))).toEqual([
      ["'=a", 'body', 'c', 'd'],
      ['-1.5', "'=1+1", "'@x", '[12345678901234567891]'],
      ['', "'+ ou -", '', ''],
    ]);
  });
});

test('CoNLL-U names each record that has a sentence', async () => {
  const input = file('ref,body\na,Ela\nb,\nc,Ele\n');
  const idsOf = async (idField) =>
    (await textOf(input, { to: 'conllu', idField })).match(/(?<=newdoc id = ).*/g);
  expect([await idsOf(), await idsOf('ref')]).toEqual([
    ['1', '3'],
    ['a', 'c'],
  ]);
});

test('each line is a record, if that is asked', async () => {
  const input = file('ela fala\r\n\r\nele ouve\r\ngosto do mar');
  expect((await run(input)).sentences).toBeLessThan(3);
  const records = parseLines((await run(input, { lines: true, to: 'jsonl' })).text);
  expect(records.map(({ line, text, sentences }) => [line, text, sentences[0]?.tokens[0].start])).toEqual([
    [1, 'ela fala', 0],
    [2, '', undefined],
    [3, 'ele ouve', 0],
    [4, 'gosto do mar', 0],
  ]);
  const other = file('Ela\n');
  expect(parseLines((await run([input, other], { lines: true, to: 'jsonl' })).text).at(-1)).toMatchObject({
    file: other,
    line: 1,
  });
});

describe('bad input', () => {
  test.each([
    [
      '{"body":"a"}\n\n{"text":"b"}\n',
      /:3: this record has no field "body". Name one of text with `textField`/,
    ],
    ['[{"body":"a"},{"body":5}]', /, record 2: the field "body" holds 5/],
    ['{"body":"a"}\n{"body":\n', /:2: this line is not a whole JSON value/],
    ['{"body":"a"}\n{"body":"b", "stars": NaN}\n', /:2: this line holds NaN, which is not JSON/],
    ['n,body\n1,"a\nb"\n2,b,c\n', /:4: the header has 2 columns, and this row 3/],
    ['n,body\n1,a\n2,"b\n3,c\n', /:3: a quotation mark opens a cell/],
    ['n,body\n1,a\n2,"b\n3,"c" d\n', /:3: a quotation mark opens a cell/],
  ])('%j is named, or left out and counted', async (contents, message) => {
    await expect(textOf(file(contents))).rejects.toThrow(message);
    const { text, skipped } = await run(file(contents), { textField: 'body', skipErrors: true });
    expect([parseLines(text).length, Object.values(skipped)]).toEqual([1, [1]]);
  });

  test.each([
    ['n;text\n1;a\n', {}, /:1: there is no column "body". Name one of n, text/],
    ['Reviews of May\nn,body\n1,a\n', {}, /:1: there is no column .* first row is taken as the header/],
    ['{"body":"a","sentences":1}', {}, /:1: this record has a field "sentences"/],
    ['{"body":"a"}\n{"body":"a","n":1}', { to: 'csv' }, /:2: the first record has no field "n"/],
    ['{"body":"a"}', { idField: 'n' }, /:1: this record has no id in "n"/],
    ['a', { lines: true }, /`textField` and `lines`/],
    ['a', { from: 'conllu' }, /`textField` is for JSON, Parquet and CSV/],
    ['a', { textField: undefined, to: 'csv' }, /needs `textField` or `lines`/],
  ])('%j is refused with %j', (contents, options, message) =>
    expect(textOf(file(contents), options)).rejects.toThrow(message),
  );
});

test('the least sure sentences are listed first, once each, with their records', async () => {
  const texts = [
    'Gosto do mar.',
    'zzk qqw brr xpto',
    'Ela fala da casa.',
    'zzk qqw brr xpto',
    'Ela fala do xpto.',
  ];
  const input = file(jsonLines(texts.map((body) => ({ body, note: ' '.repeat(2 ** 19) }))));
  const listed = await recordsOf(input, { leastSure: 2, to: 'jsonl', threads: 1 });
  expect(listed.map(({ document }) => document)).toEqual(['2', '5']);
  const conllu = await textOf(input, { leastSure: 2, to: 'conllu', threads: 1 });
  expect(conllu.match(/(?<=id = ).*/g)).toEqual(['2', '1', '5', '2']);
});
