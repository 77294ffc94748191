// Rows of doubles, of an even length.

export function dotDoubles(first: usize, second: usize, length: u32): f64 {
  let sums = f64x2.splat(0);
  for (let at: usize = 0; at < length << 3; at += 16) {
    sums = f64x2.add(sums, f64x2.mul(v128.load(first + at), v128.load(second + at)));
  }
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

/** `target += scale × source`. */
export function addDoubles(target: usize, source: usize, length: u32, scale: f64): void {
  const scales = f64x2.splat(scale);
  for (let at: usize = 0; at < length << 3; at += 16) {
    v128.store(target + at, f64x2.add(v128.load(target + at), f64x2.mul(scales, v128.load(source + at))));
  }
}

/** Turns two rows in their plane. */
export function rotateDoubles(first: usize, second: usize, length: u32, cosine: f64, sine: f64): void {
  const c = f64x2.splat(cosine);
  const s = f64x2.splat(sine);
  for (let at: usize = 0; at < length << 3; at += 16) {
    const x = v128.load(first + at);
    const y = v128.load(second + at);
    v128.store(first + at, f64x2.add(f64x2.mul(c, x), f64x2.mul(s, y)));
    v128.store(second + at, f64x2.sub(f64x2.mul(c, y), f64x2.mul(s, x)));
  }
}
