import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeContainer } from '../../src/io/container.ts';
import { readContainer, writeContainer } from '../../src/io/container-file.ts';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const FORMAT = { kind: 'sample', version: 2 };

test('arrays come back as written, from disk and from memory', async () => {
  const property = fc.asyncProperty(
    fc.uint8Array(),
    fc.array(fc.float64Array()),
    fc.string(),
    async (bytes, parts, meta) => {
      const path = scratch.path();
      await writeContainer(path, FORMAT, meta, { streamed: { type: 'f64', parts }, bytes });
      const contentsOf = (file) => [
        file.header.meta,
        file.array('bytes', 'u8'),
        [...file.array('streamed', 'f64')],
      ];
      const expected = [meta, bytes, parts.flatMap((part) => [...part])];
      expect(readContainer(path, FORMAT, contentsOf)).toEqual(expected);
      const unaligned = Buffer.concat([Buffer.alloc(1), readFileSync(path)]).subarray(1);
      expect(contentsOf(decodeContainer(unaligned, path, FORMAT))).toEqual(expected);
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

test('a cut, foreign, different or newer file is refused in plain words', async () => {
  const path = scratch.path();
  await writeContainer(path, FORMAT, {}, { values: new Float32Array(32) });
  const open =
    (file, format = FORMAT) =>
    () =>
      readContainer(file, format, () => {});
  const whole = readFileSync(path);
  for (const length of [9, 20, whole.length - 1])
    expect(open(scratch.file(whole.subarray(0, length)))).toThrow(/cut short/);
  for (const offset of ['-64', '1.5', '  4']) {
    const moved = whole.toString('latin1').replace('"offset":0}}}  ', `"offset":${offset}}}}`);
    expect(open(scratch.file(Buffer.from(moved.padEnd(999), 'latin1')))).toThrow(/damaged/);
  }
  expect(open(scratch.file('text'))).toThrow(/not a file that halvec wrote/);
  expect(open(path, { kind: 'model', version: 2 })).toThrow(/wanted a model file, found a sample/);
  expect(open(path, { kind: 'sample', version: 1 })).toThrow(/version 2.*Upgrade halvec/);
  expect(open(scratch.path())).toThrow(/no such file/);
});

test('a failed write leaves the earlier file, and nothing else', async () => {
  const path = scratch.file('earlier', 'failed/file');
  const short = { type: 'u8', length: 3, parts: [new Uint8Array(2)] };
  await expect(writeContainer(path, FORMAT, {}, { short })).rejects.toThrow(/stated length/);
  expect([readdirSync(scratch.path('failed')), readFileSync(path, 'utf8')]).toEqual([['file'], 'earlier']);
});
