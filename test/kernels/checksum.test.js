import fc from 'fast-check';
import { expect, test } from 'vitest';
import xxhash from 'xxhash-wasm';
import { checksumOf } from '../../src/kernels/checksum.ts';

test('a checksum is the low half of XXH64, at any length and seed', async () => {
  const { h64Raw } = await xxhash();
  const check = (bytes, seed) =>
    expect(checksumOf(bytes, seed)).toBe(Number(BigInt.asUintN(32, h64Raw(bytes, BigInt(seed)))));
  const seeds = fc.integer({ min: 0, max: 2 ** 32 - 1 });
  fc.assert(
    fc.property(
      fc.uint8Array({ maxLength: 200, size: 'max' }),
      seeds,
      (bytes, seed) => void check(bytes, seed),
    ),
  );
  for (const length of [300_001, 0, 32])
    check(
      Uint8Array.from({ length }, (_, at) => at * at),
      7,
    );
});
