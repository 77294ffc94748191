import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BLOCK_MARKER, readBits, splitAtMarkers } from '../../src/io/compression/bzip2-segments.ts';
import { decompress } from '../../src/io/compression/index.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { compress } from '../sources/writers.js';

async function* inReads(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function gather(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

const unpack = async (bytes, readSize = 2 ** 16, options = {}) =>
  Buffer.concat(await gather(decompress(inReads(bytes, readSize), 'file', options)));

function noise(length, alphabet, seed = 1) {
  const random = randomStream(seed);
  return Buffer.from(Uint8Array.from({ length }, () => random() ** 3 * alphabet));
}

const runs = fc
  .array(
    fc.tuple(fc.integer({ min: 0, max: 255 }), fc.constantFrom(1, 1, 2, 3, 4, 5, 17, 255, 259, 260, 3000)),
    { maxLength: 60 },
  )
  .map((list) => Buffer.concat(list.map(([byte, count]) => Buffer.alloc(count, byte))));

describe.each(['gzip', 'bzip2', 'xz', 'zstd'])('%s', (program) => {
  test('undoes any number of streams, whatever the size of the reads', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(runs, { minLength: 1, maxLength: 3 }),
        fc.integer({ min: 1, max: 99 }),
        async (streams, size) => {
          const packed = Buffer.concat(streams.map((bytes) => compress(program, bytes, '-1')));
          expect((await unpack(packed, size)).equals(Buffer.concat(streams))).toBe(true);
        },
      ),
      { numRuns: 25 },
    ));

  const original = noise(300, 30);

  test('a file cut anywhere is an error that gives the position', async () => {
    const packed = compress(program, original, '-1');
    const twice = Buffer.concat([packed, packed]);
    for (let length = 7; length < twice.length; length += length > twice.length - 16 ? 1 : 13) {
      if (Math.abs(length - packed.length) < 2) continue;
      await expect(unpack(twice.subarray(0, length)), `${length}`).rejects.toThrow(
        /^file: the \w+ data is (cut short at|corrupt near) byte \d/,
      );
    }
  });

  test('a flipped bit never gives other bytes', async () => {
    const packed = compress(program, original, '-1');
    for (let at = 6; at < packed.length; at += 3) {
      const flipped = Buffer.from(packed);
      flipped[at] ^= 1 << (at % 8);
      const result = await unpack(flipped).catch((error) => error);
      if (result instanceof Error) expect(result.name, result.stack).toBe('HalvecError');
      else expect(result.equals(original), `${at}`).toBe(true);
    }
  });
});

describe('bzip2', () => {
  test.each([
    ['full blocks', noise(1_900_000, 256)],
    ['periodic text', Buffer.from('abc'.repeat(40_001))],
    ['the largest expansion', Buffer.alloc(46_000_000, 'a')],
    ['one byte', Buffer.from('a')],
  ])('decodes %s', async (_name, original) => {
    expect((await unpack(compress('bzip2', original))).equals(original)).toBe(true);
  });

  test('decodes a block that holds a marker by chance', async () => {
    // The map of used bytes has 16 bits for each 16 values, so the right choice of bytes spells a marker.
    const bits = [...BLOCK_MARKER.toString(2).padStart(48, '0')];
    const original = Buffer.from(bits.flatMap((bit, index) => (bit === '1' ? [48 + index] : [])));
    const packed = compress('bzip2', original);
    const segments = await gather(splitAtMarkers(inReads(packed, 5)));
    expect(
      segments.filter(({ bytes, startBit }) => readBits(bytes, startBit, 48) === BLOCK_MARKER),
    ).toHaveLength(2);
    expect((await unpack(packed)).equals(original)).toBe(true);
  });

  test('names a corrupt block, or goes on with the next', async () => {
    const original = noise(350_000, 200);
    const packed = compress('bzip2', original, '-1');
    const [, , second] = await gather(splitAtMarkers(inReads(packed, 1000)));
    packed[second.offset + 5000] ^= 1;
    await expect(unpack(packed)).rejects.toThrow(`corrupt near byte ${second.offset.toLocaleString('en')}.`);
    let lost = 0;
    const rest = await unpack(packed, 1000, { onLostBlock: () => lost++ });
    expect(lost).toBe(1);
    expect(rest.subarray(-100_000).equals(original.subarray(-100_000))).toBe(true);
  });
});

test.each([
  [['--check=sha256'], 'a SHA-256 check'],
  [['--lzma2=preset=0,dict=128MiB'], 'a dictionary of 128 MB'],
  [['--lzma2=preset=0,dict=96MiB', '-T2', '--block-size=1MiB'], 'a dictionary of 96 MB'],
  [['--delta', '--lzma2=preset=0'], 'a filter beside LZMA2'],
])('a sound file from xz %s is not called corrupt', async (flags, cause) => {
  const packed = Buffer.concat([compress('xz', 'um', '-0'), compress('xz', 'dois', ...flags)]);
  await expect(unpack(packed, 5)).rejects.toThrow(new RegExp(`has ${cause}.*xz -dc`));
});

test('an xz dictionary at the limit is read', async () => {
  expect(String(await unpack(compress('xz', 'um', '--lzma2=preset=0,dict=64MiB')))).toBe('um');
});
