// Tokens are word ids; the id after the last word is any rare word, and the one after that a paragraph break.
import { add, columnBits, groupFlags, sums } from './rows';

/**
 * Sorts the positions `from` to `to` by the token found there. `ends` comes with each id's first place in
 * `positions`, and is left with the place after its last.
 */
export function listPositions(tokens: usize, from: u32, to: u32, ends: usize, positions: usize): void {
  for (let position = from; position < to; position++) {
    const end = ends + (load<u32>(tokens + (position << 2)) << 2);
    const place = load<u32>(end);
    store<u32>(positions + (place << 2), position);
    store<u32>(end, place + 1);
  }
}

/**
 * Pulls the windows around some positions into the cache. WebAssembly has no prefetch, but these loads do
 * not wait for each other. The result only keeps them from being optimised away.
 */
export function touchWindows(tokens: usize, positions: usize, count: u32, window: u32): u32 {
  let sum: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const position = load<u32>(positions + (index << 2));
    sum += load<u32>(tokens + ((position - window) << 2)) + load<u32>(tokens + ((position + window) << 2));
  }
  return sum;
}

/** Adds the words around the `span` tokens at each position to the row: column 2c for word c on the left, 2c + 1 on the right. */
export function addOccurrences(
  tokens: usize,
  positions: usize,
  count: u32,
  window: u32,
  span: u32,
  breakId: u32,
): void {
  const sumArray = sums;
  const bits = columnBits;
  const flags = groupFlags;
  for (let index: u32 = 0; index < count; index++) {
    const centre = tokens + (load<u32>(positions + (index << 2)) << 2);
    for (let at = centre - 4, weight = window; weight; at -= 4, weight--) {
      const word = load<u32>(at);
      if (word == breakId) break;
      inline.always(add(sumArray, bits, flags, word << 1, weight));
    }
    for (let at = centre + (span << 2), weight = window; weight; at += 4, weight--) {
      const word = load<u32>(at);
      if (word == breakId) break;
      inline.always(add(sumArray, bits, flags, (word << 1) | 1, weight));
    }
  }
}
