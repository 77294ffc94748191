// Tall matrices are stored as slabs of 16 columns, one after another.

function addressOf(matrix: usize, height: u32, row: u32, column: u32): usize {
  return matrix + ((((column >> 4) * height + row) << 4) + (column & 15)) * 4;
}

function addLanes(sum: v128, factor: v128, lanes: v128): v128 {
  return f32x4.add(sum, f32x4.mul(factor, lanes));
}

/**
 * `target += scale × left × right`, where `target` and `right` are stretches of a slab. The rows of `left` lie
 * `rowStep` bytes apart and its cells `cellStep`, so it may be transposed.
 */
export function addProduct(
  target: usize,
  scale: f32,
  left: usize,
  rowStep: u32,
  cellStep: u32,
  right: usize,
  rows: u32,
  depth: u32,
): void {
  const scales = f32x4.splat(scale);
  const end = right + (depth << 6);
  for (let row: u32 = 0; row < rows; row += 2, left += 2 * rowStep, target += 128) {
    const hasPair = row + 1 < rows;
    const gap = hasPair ? rowStep : 0;
    let a0 = f32x4.splat(0);
    let a1 = a0;
    let a2 = a0;
    let a3 = a0;
    let b0 = a0;
    let b1 = a0;
    let b2 = a0;
    let b3 = a0;
    for (let cell = left, line = right; line < end; cell += cellStep, line += 64) {
      const a = v128.load32_splat(cell);
      const b = v128.load32_splat(cell + gap);
      let lanes = v128.load(line);
      a0 = addLanes(a0, a, lanes);
      b0 = addLanes(b0, b, lanes);
      lanes = v128.load(line, 16);
      a1 = addLanes(a1, a, lanes);
      b1 = addLanes(b1, b, lanes);
      lanes = v128.load(line, 32);
      a2 = addLanes(a2, a, lanes);
      b2 = addLanes(b2, b, lanes);
      lanes = v128.load(line, 48);
      a3 = addLanes(a3, a, lanes);
      b3 = addLanes(b3, b, lanes);
    }
    v128.store(target, addLanes(v128.load(target), scales, a0));
    v128.store(target, addLanes(v128.load(target, 16), scales, a1), 16);
    v128.store(target, addLanes(v128.load(target, 32), scales, a2), 32);
    v128.store(target, addLanes(v128.load(target, 48), scales, a3), 48);
    if (!hasPair) break;
    v128.store(target, addLanes(v128.load(target, 64), scales, b0), 64);
    v128.store(target, addLanes(v128.load(target, 80), scales, b1), 80);
    v128.store(target, addLanes(v128.load(target, 96), scales, b2), 96);
    v128.store(target, addLanes(v128.load(target, 112), scales, b3), 112);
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

function copyValues(target: usize, source: usize, count: u32): void {
  const end = source + (count << 2);
  for (; source + 16 <= end; source += 16, target += 16) v128.store(target, v128.load(source));
  for (; source < end; source += 4, target += 4) store<f32>(target, load<f32>(source));
}

/** Copies rows `from` to `to` of the slabs into plain `rows` of `width` values, or back. */
export function copyRows(
  matrix: usize,
  height: u32,
  width: u32,
  from: u32,
  to: u32,
  rows: usize,
  intoSlabs: bool,
): void {
  for (let row = from; row < to; row++, rows += width << 2) {
    for (let column: u32 = 0; column < width; column += 16) {
      const line = addressOf(matrix, height, row, column);
      const plain = rows + (column << 2);
      inline.always(copyValues(intoSlabs ? line : plain, intoSlabs ? plain : line, min(16, width - column)));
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
