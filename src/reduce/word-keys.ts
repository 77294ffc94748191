// Randomness belongs to a word's spelling, and not to its rank, which every added page may change.
import type { Projection, Slabs } from '../kernels/projection.ts';
import { randomCell, randomKeys, scramble } from '../kernels/random.ts';

const SPACE = 0x20;

/** A scrambled key for each of the first `count` words of a vocabulary; with two `sides`, for each of its columns. */
export function wordKeys(words: Uint8Array, count: number, sides = 1): Uint32Array {
  const keys = new Uint32Array(count * sides);
  for (let at = 0, filled = 0, key = 0; filled < keys.length; at++) {
    key = scramble(key + words[at] + 1);
    if (words[at] !== SPACE) continue;
    for (let side = 0; side < sides; side++) keys[filled++] = scramble(key + side);
    key = 0;
  }
  return keys;
}

/** Random numbers in [-1, 1), of which a row depends on its key and the `seeds` alone. */
export function keyedMatrix(
  projection: Projection,
  keys: Uint32Array,
  width: number,
  ...seeds: number[]
): Slabs {
  const columns = randomKeys(width, ...seeds);
  return projection.matrix(keys.length, width, (row, column) => randomCell(keys[row], columns[column]));
}
