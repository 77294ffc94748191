import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf } from '../../src/base/arrays.ts';
import { HalvecError } from '../../src/base/errors.ts';
import { decodeContainer } from '../../src/io/container.ts';
import { readContainer, writeContainer } from '../../src/io/container-file.ts';
import { BLOCK_BYTES } from '../../src/kernels/checksum.ts';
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
  const released = readFileSync('test/vectors/fixtures/version-1.halvec', 'latin1');
  for (const offset of ['-64', '1.5', '  4']) {
    const moved = released.replace('"offset":64}', `"offset":${offset}}`).replace('} ', '}');
    expect(open(scratch.file(Buffer.from(moved, 'latin1')), null)).toThrow(/damaged/);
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

test('a change to any byte is noticed, on disk and in memory', async () => {
  const path = scratch.path();
  await writeContainer(
    path,
    FORMAT,
    { size: 7 },
    { none: new Uint8Array(), values: Float32Array.of(1, 2, 3) },
  );
  const whole = readFileSync(path);
  for (const at of whole.keys()) {
    for (const bits of [0x01, 0x20]) {
      const bytes = Buffer.from(whole);
      bytes[at] ^= bits;
      expect(() => decodeContainer(bytes, 'it', FORMAT)).toThrow(HalvecError);
      writeFileSync(path, bytes);
      expect(() => readContainer(path, FORMAT, (file) => [...file.verify()])).toThrow(HalvecError);
    }
  }
});

test('a read checks the blocks that it touches, and no others', async () => {
  const path = scratch.path();
  const values = Uint32Array.from({ length: 1_300_000 }, (_, index) => index);
  await writeContainer(path, FORMAT, {}, { values });
  const bytes = readFileSync(path);
  const [block, body] = [BLOCK_BYTES / 4, bytes.readUInt32LE(8)];
  bytes[body + 100 * BLOCK_BYTES + 5] ^= 1;
  const places = fc.oneof(fc.nat(values.length), fc.constantFrom(100 * block, 101 * block, values.length));
  readContainer(scratch.file(bytes), FORMAT, (file) => {
    const property = fc.property(places, places, (a, b) => {
      const [start, end] = [Math.min(a, b), Math.max(a, b)];
      const read = () => file.array('values', 'u32', start, end);
      if (start < end && start < 101 * block && end > 100 * block) expect(read).toThrow(/checksum/);
      else expect(Buffer.compare(bytesOf(read()), bytesOf(values.subarray(start, end)))).toBe(0);
    });
    fc.assert(property, { numRuns: 60 });
  });
});

test.each([Number.NaN, Number.POSITIVE_INFINITY])(
  '%s is not written where floats are finite',
  async (value) => {
    const path = scratch.path();
    for (const values of [Float32Array.of(1, value), Float64Array.of(value)])
      await expect(writeContainer(path, { ...FORMAT, isFinite: true }, {}, { values })).rejects.toThrow(
        /not written/,
      );
    expect(existsSync(path)).toBe(false);
  },
);
