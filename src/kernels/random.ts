/** Scrambles 32 bits so that each input bit reaches every output bit (MurmurHash3's finaliser). */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

const GOLDEN_STEP = 0x9e3779b9;

/**
 * A stream of numbers in [0, 1) that depends on its integer keys alone, such as a seed and a row,
 * so that results never depend on which thread draws them.
 */
export function randomStream(...keys: number[]): () => number {
  let state = keys.reduce((mixed, key) => scramble(mixed + GOLDEN_STEP) ^ key, 0);
  const offset = scramble(state);
  return () => {
    state = (state + GOLDEN_STEP) | 0;
    return scramble(scramble(state) ^ offset) / 2 ** 32;
  };
}

/** A number in [-1, 1) that depends on two scrambled keys alone. */
export const randomCell = (row: number, column: number): number => (scramble(row ^ column) | 0) / 2 ** 31;

/** `count` scrambled keys that depend on some integers alone. */
export function randomKeys(count: number, ...keys: number[]): Uint32Array {
  const random = randomStream(...keys);
  return new Uint32Array(count).map(() => random() * 2 ** 32);
}
