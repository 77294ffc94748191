/** MurmurHash3's finaliser. */
function scramble(bits: u32): u32 {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}

/**
 * Adds each count times its word's random vector of ±1 to `target`, which has room for a multiple of 32
 * values. The signs are hashed from the word's key, so no matrix is kept, and a word's two columns share them.
 */
export function projectOnSigns(
  columns: usize,
  counts: usize,
  cells: u32,
  keys: usize,
  seed: u32,
  target: usize,
  width: u32,
): void {
  const signBit = i32x4.splat(0x80000000);
  for (let first: u32 = 0; first < width; first += 32) {
    const salt = scramble(scramble(seed) + first);
    for (let cell: u32 = 0; cell < cells; cell++) {
      const word = load<u32>(columns + (cell << 2)) >> 1;
      const hash = inline.always(scramble(load<u32>(keys + (word << 2)) ^ salt));
      const count = v128.load32_splat(counts + (cell << 2));
      let bits = i32x4.mul(i32x4.splat(hash), i32x4(1, 2, 4, 8));
      for (let at = target + (first << 2), end = at + 128; at < end; at += 16, bits = i32x4.shl(bits, 4)) {
        v128.store(at, f32x4.add(v128.load(at), v128.xor(count, v128.and(bits, signBit))));
      }
    }
  }
}
