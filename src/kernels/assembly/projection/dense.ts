// Tall matrices are stored as slabs of 16 columns, one after another.

function addressOf(matrix: usize, height: u32, row: u32, column: u32): usize {
  return matrix + ((((column >> 4) * height + row) << 4) + (column & 15)) * 4;
}

export function addTo(target: usize, source: usize, length: u32): void {
  for (let at: u32 = 0; at < length << 2; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), v128.load(source + at)));
  }
}

function addPair(at: usize, pair: v128): void {
  v128.store(at, f64x2.add(v128.load(at), pair));
}

/**
 * Adds the products of every two columns, over rows `from` to `to`, to the lower triangle of `target`.
 * Doubles, because the products square the matrix's condition number.
 */
export function gram(matrix: usize, height: u32, width: u32, from: u32, to: u32, target: usize): void {
  for (let i: u32 = 0; i < width; i += 4) {
    for (let j: u32 = 0; j <= i; j += 4) {
      let left = addressOf(matrix, height, from, i);
      let right = addressOf(matrix, height, from, j);
      let a0 = f64x2.splat(0);
      let a1 = a0;
      let b0 = a0;
      let b1 = a0;
      let c0 = a0;
      let c1 = a0;
      let d0 = a0;
      let d1 = a0;
      for (let row = from; row < to; row++, left += 64, right += 64) {
        const low = f64x2.promote_low_f32x4(v128.load64_zero(right));
        const high = f64x2.promote_low_f32x4(v128.load64_zero(right, 8));
        let factor = f64x2.promote_low_f32x4(v128.load32_splat(left));
        a0 = f64x2.add(a0, f64x2.mul(factor, low));
        a1 = f64x2.add(a1, f64x2.mul(factor, high));
        factor = f64x2.promote_low_f32x4(v128.load32_splat(left, 4));
        b0 = f64x2.add(b0, f64x2.mul(factor, low));
        b1 = f64x2.add(b1, f64x2.mul(factor, high));
        factor = f64x2.promote_low_f32x4(v128.load32_splat(left, 8));
        c0 = f64x2.add(c0, f64x2.mul(factor, low));
        c1 = f64x2.add(c1, f64x2.mul(factor, high));
        factor = f64x2.promote_low_f32x4(v128.load32_splat(left, 12));
        d0 = f64x2.add(d0, f64x2.mul(factor, low));
        d1 = f64x2.add(d1, f64x2.mul(factor, high));
      }
      const tile = target + ((i * width + j) << 3);
      const stride = width << 3;
      addPair(tile, a0);
      addPair(tile + 16, a1);
      addPair(tile + stride, b0);
      addPair(tile + stride + 16, b1);
      addPair(tile + 2 * stride, c0);
      addPair(tile + 2 * stride + 16, c1);
      addPair(tile + 3 * stride, d0);
      addPair(tile + 3 * stride + 16, d1);
    }
  }
}

/** Copies rows `from` to `to` out of the slabs, `width` values a row. */
export function copyRows(matrix: usize, height: u32, width: u32, from: u32, to: u32, target: usize): void {
  for (let row = from; row < to; row++) {
    for (let column: u32 = 0; column < width; column++, target += 4) {
      store<f32>(target, load<f32>(addressOf(matrix, height, row, column)));
    }
  }
}

export function scaleRows(matrix: usize, height: u32, width: u32, factors: usize): void {
  for (let column: u32 = 0; column < width; column += 16) {
    for (let row: u32 = 0; row < height; row++) {
      const factor = v128.load32_splat(factors + (row << 2));
      for (const end = matrix + 64; matrix < end; matrix += 16) {
        v128.store(matrix, f32x4.mul(factor, v128.load(matrix)));
      }
    }
  }
}
