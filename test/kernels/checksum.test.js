import fc from 'fast-check';
import { expect, test } from 'vitest';
import xxhash from 'xxhash-wasm';
import { BLOCK_BYTES, blockChecksums, checksumOf, WINDOW_BYTES } from '../../src/kernels/checksum.ts';

const { h64Raw } = await xxhash();
const reference = (bytes, seed) => Number(BigInt.asUintN(32, h64Raw(bytes, BigInt(seed))));

test('a checksum is the low half of XXH64, at any length', () => {
  const bytes = fc.uint8Array({ maxLength: 200, size: 'max' });
  fc.assert(fc.property(bytes, (some) => checksumOf(some) === reference(some, 0)));
});

test.each([0, 1, BLOCK_BYTES, 2 * WINDOW_BYTES + 4099])(
  'each block of %i bytes is seeded by its number',
  (length) => {
    const bytes = Uint8Array.from({ length }, (_, at) => (at * at) % 251);
    const wanted = Array.from({ length: Math.ceil(length / BLOCK_BYTES) }, (_, block) =>
      reference(bytes.subarray(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES), 2 ** 31 + block),
    );
    expect([...blockChecksums(bytes, 2 ** 31)]).toEqual(wanted);
  },
);
