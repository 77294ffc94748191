import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, MAX_LINE_LENGTH, readLines, splitLines } from '../../src/io/lines.ts';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();

async function linesOf(batches) {
  const all = [];
  for await (const { lines, firstLine } of batches) {
    expect(firstLine).toBe(all.length + 1);
    all.push(...lines);
  }
  return all;
}

const read = (contents, options) => linesOf(readLines(scratch.file(contents, 'in.txt'), options));

test('lines are the same for any line ends, mark, encoding and size of reads', () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', 'ç', '€', '🙂'), minLength: 1 });
  const settings = [
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.constantFrom('utf8', 'utf16le'),
    fc.integer({ min: 1, max: 9 }),
  ];
  return fc.assert(
    fc.asyncProperty(fc.array(line), ...settings, async (lines, end, encoding, size) => {
      const bytes = Buffer.from(`\ufeff${lines.join(end)}`, encoding);
      async function* reads() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      expect(await linesOf(splitLines(decodeText(reads(), 'file'), 'file'))).toEqual(lines);
    }),
  );
});

test('a typed line is given while the stream stays open', async () => {
  async function* typing() {
    yield Buffer.from('Sim.\n');
    await new Promise(() => {});
  }
  expect((await decodeText(typing(), 'terminal').next()).value).toBe('Sim.\n');
});

test('a named encoding is decoded', async () => {
  expect(await read(Buffer.from('\x93p\xe9\x94\n\n', 'latin1'), { encoding: 'windows-1252' })).toEqual([
    '“pé”',
    '',
  ]);
});

test.each([
  ['um\ndois\ntr\xeas\n', undefined, /in\.txt:3: this is not UTF-8 text\. .*`encoding`/],
  ['um\ntr\xc3', undefined, /in\.txt:2: this is not UTF-8/],
  ['um\n\0', undefined, /in\.txt:2: this is binary/],
  ['um\n\xaa\n', 'windows-1253', /in\.txt:2: this is not windows-1253 text/],
  ['um', 'klingon', /"klingon" is not a known encoding/],
])('%j as %s is refused', async (contents, encoding, message) => {
  await expect(read(Buffer.from(contents, 'latin1'), { encoding })).rejects.toThrow(message);
});

test.each([
  ['SP\xd3\xa3KA', 'iso-8859-2', 'SPÓŁKA'],
  ['PODR\xd3\xaf ZACZ\xca\xa3A', 'windows-1250', 'PODRÓŻ ZACZĘŁA'],
  ['\xc9\x85', 'windows-1252', 'É…'],
])('%j in %s is read as named, though it is valid UTF-8 too', async (contents, encoding, line) => {
  expect(await read(Buffer.from(contents, 'latin1'), { encoding })).toEqual([line]);
});

test('an abort gets its turn between small files', async () => {
  const path = scratch.file('um\n');
  const stop = new AbortController();
  setImmediate(() => stop.abort());
  const readMany = async () => {
    for (let file = 0; file < 10; file++) await linesOf(readLines(path, { signal: stop.signal }));
  };
  await expect(readMany()).rejects.toMatchObject({ name: 'AbortError' });
});

test('a line past the limit is refused', async () => {
  await expect(read(`um\n${'a'.repeat(MAX_LINE_LENGTH + 1)}`)).rejects.toThrow(
    /in\.txt:2: this line is longer/,
  );
});

test('a missing file is named', async () => {
  await expect(linesOf(readLines(scratch.path('absent')))).rejects.toThrow(/absent: no such file/);
});
