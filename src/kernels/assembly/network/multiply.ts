import { addProduct } from '../common/lanes';

/** So many rows of a panel of `b` stay in the first-level cache. */
const DEPTH_BLOCK: usize = 128;

export function initial(from: usize, offset: usize): v128 {
  return from ? v128.load(from + offset) : f32x4.splat(0);
}

/** c = from + a b, for one row `a`. A `from` of 0 stands for zeros. */
export function multiplyRow(
  c: usize,
  from: usize,
  a: usize,
  aStep: usize,
  b: usize,
  bStride: usize,
  width: usize,
  depth: usize,
): void {
  const aEnd = a + depth * aStep;
  let column: usize = 0;
  for (; column + 64 <= width; column += 64) {
    let s0 = initial(from, column);
    let s1 = initial(from, column + 16);
    let s2 = initial(from, column + 32);
    let s3 = initial(from, column + 48);
    for (let p = a, q = b + column; p < aEnd; p += aStep, q += bStride) {
      const x = v128.load32_splat(p);
      s0 = addProduct(s0, x, v128.load(q));
      s1 = addProduct(s1, x, v128.load(q, 16));
      s2 = addProduct(s2, x, v128.load(q, 32));
      s3 = addProduct(s3, x, v128.load(q, 48));
    }
    const out = c + column;
    v128.store(out, s0);
    v128.store(out, s1, 16);
    v128.store(out, s2, 32);
    v128.store(out, s3, 48);
  }
  for (; column < width; column += 32) {
    let s0 = initial(from, column);
    let s1 = initial(from, column + 16);
    for (let p = a, q = b + column; p < aEnd; p += aStep, q += bStride) {
      const x = v128.load32_splat(p);
      s0 = addProduct(s0, x, v128.load(q));
      s1 = addProduct(s1, x, v128.load(q, 16));
    }
    v128.store(c + column, s0);
    v128.store(c + column, s1, 16);
  }
}

/** Eight columns of c = from + a b, four rows at a time. */
function multiplyPanel(
  c: usize,
  cStride: usize,
  from: usize,
  fromStride: usize,
  a: usize,
  aStride: usize,
  aStep: usize,
  b: usize,
  bStride: usize,
  rows: usize,
  depth: usize,
): void {
  const bEnd = b + depth * bStride;
  for (let row: usize = 0; row < rows; row += 4) {
    let s00 = initial(from, row * fromStride);
    let s01 = initial(from, row * fromStride + 16);
    let s10 = initial(from, (row + 1) * fromStride);
    let s11 = initial(from, (row + 1) * fromStride + 16);
    let s20 = initial(from, (row + 2) * fromStride);
    let s21 = initial(from, (row + 2) * fromStride + 16);
    let s30 = initial(from, (row + 3) * fromStride);
    let s31 = initial(from, (row + 3) * fromStride + 16);
    let p = a + row * aStride;
    let r = p + 2 * aStride;
    for (let q = b; q < bEnd; q += bStride, p += aStep, r += aStep) {
      const b0 = v128.load(q);
      const b1 = v128.load(q, 16);
      let x = v128.load32_splat(p);
      s00 = addProduct(s00, x, b0);
      s01 = addProduct(s01, x, b1);
      x = v128.load32_splat(p + aStride);
      s10 = addProduct(s10, x, b0);
      s11 = addProduct(s11, x, b1);
      x = v128.load32_splat(r);
      s20 = addProduct(s20, x, b0);
      s21 = addProduct(s21, x, b1);
      x = v128.load32_splat(r + aStride);
      s30 = addProduct(s30, x, b0);
      s31 = addProduct(s31, x, b1);
    }
    const out = c + row * cStride;
    v128.store(out, s00);
    v128.store(out, s01, 16);
    v128.store(out + cStride, s10);
    v128.store(out + cStride, s11, 16);
    v128.store(out + 2 * cStride, s20);
    v128.store(out + 2 * cStride, s21, 16);
    v128.store(out + 3 * cStride, s30);
    v128.store(out + 3 * cStride, s31, 16);
  }
}

/** c = a b, plus a row `bias` unless that is 0. The cells of `a` lie `aStep` apart, so it may be transposed. */
export function multiply(
  c: usize,
  cStride: usize,
  bias: usize,
  a: usize,
  aStride: usize,
  aStep: usize,
  b: usize,
  bStride: usize,
  rows: usize,
  width: usize,
  depth: usize,
): void {
  const tiled = rows & ~3;
  for (let row = tiled; row < rows; row++) {
    multiplyRow(c + row * cStride, bias, a + row * aStride, aStep, b, bStride, width, depth);
  }
  let done: usize = 0;
  do {
    const block = min(DEPTH_BLOCK, depth - done);
    for (let column: usize = 0; column < width; column += 32) {
      const start = done ? c + column : bias ? bias + column : 0;
      multiplyPanel(
        c + column,
        cStride,
        start,
        done ? cStride : 0,
        a + done * aStep,
        aStride,
        aStep,
        b + done * bStride + column,
        bStride,
        tiled,
        block,
      );
    }
    done += block;
  } while (done < depth);
}

function totals(s0: v128, s1: v128, s2: v128, s3: v128): v128 {
  const low = f32x4.add(v128.shuffle<f32>(s0, s1, 0, 4, 1, 5), v128.shuffle<f32>(s0, s1, 2, 6, 3, 7));
  const high = f32x4.add(v128.shuffle<f32>(s2, s3, 0, 4, 1, 5), v128.shuffle<f32>(s2, s3, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f64>(low, high, 0, 2), v128.shuffle<f64>(low, high, 1, 3));
}

/** c = from + a bᵀ, for one row `a` that is `span` bytes long. */
export function multiplyRowTransposed(
  c: usize,
  from: usize,
  a: usize,
  b: usize,
  bStride: usize,
  width: usize,
  span: usize,
): void {
  for (let column: usize = 0; column < width; column += 16, b += 4 * bStride) {
    let s0 = f32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    let t0 = s0;
    let t1 = s0;
    let t2 = s0;
    let t3 = s0;
    for (let p = a, q = b; p < a + span; p += 32, q += 32) {
      const x = v128.load(p);
      const y = v128.load(p, 16);
      s0 = addProduct(s0, x, v128.load(q));
      t0 = addProduct(t0, y, v128.load(q, 16));
      s1 = addProduct(s1, x, v128.load(q + bStride));
      t1 = addProduct(t1, y, v128.load(q + bStride, 16));
      s2 = addProduct(s2, x, v128.load(q + 2 * bStride));
      t2 = addProduct(t2, y, v128.load(q + 2 * bStride, 16));
      s3 = addProduct(s3, x, v128.load(q + 3 * bStride));
      t3 = addProduct(t3, y, v128.load(q + 3 * bStride, 16));
    }
    const sums = totals(f32x4.add(s0, t0), f32x4.add(s1, t1), f32x4.add(s2, t2), f32x4.add(s3, t3));
    v128.store(c + column, f32x4.add(initial(from, column), sums));
  }
}

/** c += a bᵀ, where the rows of both are `span` bytes long. Two rows by four columns at a time. */
export function addTransposedProduct(
  c: usize,
  cStride: usize,
  a: usize,
  aStride: usize,
  b: usize,
  bStride: usize,
  rows: usize,
  width: usize,
  span: usize,
): void {
  for (let column: usize = 0; column < width; column += 16, b += 4 * bStride) {
    for (let row: usize = 0; row < rows; row += 2) {
      // An odd last row is paired with itself.
      const next = min(row + 1, rows - 1);
      const gap = (next - row) * aStride;
      let s0 = f32x4.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      let t0 = s0;
      let t1 = s0;
      let t2 = s0;
      let t3 = s0;
      const end = b + span;
      for (let p = a + row * aStride, q = b, r = b + 2 * bStride; q < end; p += 16, q += 16, r += 16) {
        const x = v128.load(p);
        const y = v128.load(p + gap);
        let weights = v128.load(q);
        s0 = addProduct(s0, x, weights);
        t0 = addProduct(t0, y, weights);
        weights = v128.load(q + bStride);
        s1 = addProduct(s1, x, weights);
        t1 = addProduct(t1, y, weights);
        weights = v128.load(r);
        s2 = addProduct(s2, x, weights);
        t2 = addProduct(t2, y, weights);
        weights = v128.load(r + bStride);
        s3 = addProduct(s3, x, weights);
        t3 = addProduct(t3, y, weights);
      }
      const upper = c + row * cStride + column;
      const lower = c + next * cStride + column;
      const earlier = v128.load(lower);
      v128.store(upper, f32x4.add(v128.load(upper), inline.always(totals(s0, s1, s2, s3))));
      v128.store(lower, f32x4.add(earlier, inline.always(totals(t0, t1, t2, t3))));
    }
  }
}
