// The same documents give the same text and tokens through every format, compression, archive and encoding.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { compress, parseLines, read, readHere, run, WRITERS } from './writers.js';

const scratch = scratchFolder();

const DOCUMENTS = [
  { id: '10', title: 'Maré & "vento"', paragraphs: ['A maré sobe, e 3 < 4 & 5 > 2.', 'Vou comprá-lo já.'] },
  { id: '11', title: 'Łódź', paragraphs: ['Zażółć "gęślą" jaźń 🙂.'] },
  { id: '12', title: 'Fim', paragraphs: ['Um \\ dois.', 'Três.', 'Quatro.'] },
];
const TOKENS = (await read(scratch.file(WRITERS.text(DOCUMENTS)), { tokens: true })).text;

const inHalves = (program) => (bytes) =>
  Buffer.concat([compress(program, bytes.subarray(0, 41)), compress(program, bytes.subarray(41))]);

function archive(command, bytes) {
  const path = `${scratch.path()}.${command[0]}`;
  run(command[0], [...command.slice(1), path, basename(scratch.file(bytes))], { cwd: scratch.root });
  return readFileSync(path);
}

const PACKINGS = {
  plain: (bytes) => bytes,
  gzip: inHalves('gzip'),
  bzip2: inHalves('bzip2'),
  xz: inHalves('xz'),
  zstd: inHalves('zstd'),
  tar: (bytes) => archive(['tar', 'cf'], bytes),
  zip: (bytes) => archive(['zip', '-q'], bytes),
  'xz in tar in xz': (bytes) => compress('xz', archive(['tar', 'cf'], compress('xz', bytes))),
  'zip in gzip': (bytes) => compress('gzip', archive(['zip', '-q'], bytes)),
};

const SAVINGS = {
  'a byte-order mark and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'no final newline': (text) => text.trimEnd(),
  'trailing blank lines': (text) => `${text}\n \n\n`,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
};

const word = fc.constantFrom(
  'a',
  'Água',
  'dá-lhe',
  '&',
  '3<4',
  '"ou"',
  'żółć',
  '🙂',
  '1.500,5',
  'fim.',
  '\\n',
);
const sentence = fc.array(word, { minLength: 1, maxLength: 9 }).map((words) => `O ${words.join(' ')}`);
const documents = fc.array(
  fc.record({ id: fc.nat().map(String), title: sentence, paragraphs: fc.array(sentence, { minLength: 1 }) }),
  { minLength: 1 },
);

test('the reference tokens are those of the tokeniser', () => {
  expect(TOKENS).toMatch(/^a maré sobe , e 3 < 4 & 5 > 2 \.\nvou compr\S+ lo já \.\n\nzażółć/);
});

describe.each(Object.entries(WRITERS))('%s', (format, write) => {
  test.each(Object.entries(PACKINGS))('gives the same tokens as %s', async (_name, pack) => {
    const { text, documents, skipped } = await read(scratch.file(pack(Buffer.from(write(DOCUMENTS)))), {
      tokens: true,
    });
    expect({ text, documents, skipped }).toEqual({ text: TOKENS, documents: 3, skipped: {} });
  });

  test.each(format === 'Parquet' ? [] : Object.entries(SAVINGS))(
    'gives the same tokens with %s',
    async (_name, save) => {
      expect((await read(scratch.file(save(write(DOCUMENTS))), { tokens: true })).text).toBe(TOKENS);
    },
  );

  test('gives back any documents, with their ids and titles', () =>
    fc.assert(
      fc.asyncProperty(documents, async (written) => {
        const expected = written.map(({ id, title, paragraphs }) => ({
          ...(format === 'text' ? { id: null, title: null } : { id, title }),
          text: paragraphs.join('\n'),
        }));
        expect(parseLines((await read(scratch.file(write(written)), { to: 'jsonl' })).text)).toEqual(
          expected,
        );
      }),
      { numRuns: 25 },
    ));

  test('gives the same text when it spans chunks', async () => {
    const paragraphs = Array.from(
      { length: 20 },
      (_, index) => `Parágrafo ${index} ${'só texto '.repeat(50)}fim.`,
    );
    const many = Array.from({ length: 500 }, (_, id) => ({
      id: String(id),
      title: 'T',
      paragraphs: [`N ${id}`, ...paragraphs],
    }));
    const { text, documents } = await readHere(scratch.file(write(many)));
    expect(documents).toBe(500);
    expect(text === WRITERS.text(many)).toBe(true);
  });
});

test.each(['text', 'mediawiki', 'Parquet'])('%s is read from standard input', (format) => {
  const input = compress('bzip2', WRITERS[format](DOCUMENTS));
  expect(halvec(['extract', '-', '--tokens', '--threads', '1'], { input }).stdout).toBe(TOKENS);
});

test.each(['\r', ' \n'])("WikiExtractor's lines may end in %j", async (end) => {
  const written = WRITERS['WikiExtractor documents'](DOCUMENTS).replaceAll('\n', end);
  expect((await read(scratch.file(written), { tokens: true })).text).toBe(TOKENS);
});
