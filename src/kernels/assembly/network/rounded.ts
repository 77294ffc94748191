// Products with weights rounded to 16 bits, for tagging: one instruction multiplies twice as many.
// The weights lie in panels of 8 columns; in a panel, each pair of rows is 16 numbers, column by column.
import { addProduct } from '../common/lanes';
import { initial } from './multiply';

/** Four rounded rows of up to 4,096 numbers, a cache line askew, and their steps. So one thread a memory. */
const MAX_ROW_BYTES: i32 = 8256;
const ROWS = memory.data(4 * MAX_ROW_BYTES, 16);
const STEPS = memory.data(16, 16);

/** Rounds `span` bytes of floats to whole multiples of a step, up to `limit` of them. Returns the step. */
function roundRow(target: usize, source: usize, span: usize, limit: f32): f32 {
  let lanes = f32x4.splat(1e-20);
  for (let at: usize = 0; at < span; at += 16) lanes = f32x4.pmax(lanes, f32x4.abs(v128.load(source + at)));
  lanes = f32x4.pmax(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  lanes = f32x4.pmax(lanes, v128.shuffle<f32>(lanes, lanes, 1, 0, 3, 2));
  const factor = f32x4.div(f32x4.splat(limit), lanes);
  // Adding 1.5 × 2^23 rounds to a whole number, and leaves it in the low bits.
  const rounder = f32x4.splat(12582912);
  for (let at: usize = 0; at < span; at += 32) {
    const low = i32x4.sub(addProduct(rounder, factor, v128.load(source + at)), rounder);
    const high = i32x4.sub(addProduct(rounder, factor, v128.load(source + at, 16)), rounder);
    v128.store(target + at / 2, i16x8.narrow_i32x4_s(low, high));
  }
  return f32x4.extract_lane(lanes, 0) / limit;
}

function addDots(sums: v128, a: v128, b: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(a, b));
}

function finish(c: usize, from: usize, low: v128, high: v128, step: v128): void {
  v128.store(c, addProduct(initial(from, 0), step, f32x4.convert_i32x4_s(low)));
  v128.store(c, addProduct(initial(from, 16), step, f32x4.convert_i32x4_s(high)), 16);
}

/** c += a b for one row, where `width` is a multiple of three panels. */
export function addRoundedRow(
  c: usize,
  a: usize,
  b: usize,
  step: f32,
  limit: f32,
  width: usize,
  span: usize,
): void {
  const steps = f32x4.splat(step * roundRow(ROWS, a, span, limit));
  const panel = span * 4;
  for (const end = c + width; c < end; c += 96, b += 3 * panel) {
    let s0 = i32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    let s4 = s0;
    let s5 = s0;
    for (let p = ROWS, q = b; q < b + panel; p += 4, q += 32) {
      const x = v128.load32_splat(p);
      s0 = addDots(s0, x, v128.load(q));
      s1 = addDots(s1, x, v128.load(q, 16));
      s2 = addDots(s2, x, v128.load(q + panel));
      s3 = addDots(s3, x, v128.load(q + panel, 16));
      s4 = addDots(s4, x, v128.load(q + 2 * panel));
      s5 = addDots(s5, x, v128.load(q + 2 * panel, 16));
    }
    inline.always(finish(c, c, s0, s1, steps));
    inline.always(finish(c + 32, c + 32, s2, s3, steps));
    inline.always(finish(c + 64, c + 64, s4, s5, steps));
  }
}

/** c = bias + a b, four rows at a time. The `bias` is one row, or 0 for none. */
export function multiplyRounded(
  c: usize,
  cStride: usize,
  bias: usize,
  a: usize,
  aStride: usize,
  b: usize,
  step: f32,
  limit: f32,
  rows: usize,
  width: usize,
  span: usize,
): void {
  const panel = span * 4;
  for (let row: usize = 0; row < rows; row += 4, c += 4 * cStride) {
    const count = min<usize>(4, rows - row);
    for (let index: usize = 0; index < count; index++) {
      store<f32>(
        STEPS + index * 4,
        step * roundRow(ROWS + index * MAX_ROW_BYTES, a + (row + index) * aStride, span, limit),
      );
    }
    for (let column: usize = 0, q = b; column < width; column += 32) {
      let s00 = i32x4.splat(0);
      let s01 = s00;
      let s10 = s00;
      let s11 = s00;
      let s20 = s00;
      let s21 = s00;
      let s30 = s00;
      let s31 = s00;
      const end = q + panel;
      for (let p = ROWS; q < end; p += 4, q += 32) {
        const b0 = v128.load(q);
        const b1 = v128.load(q, 16);
        let x = v128.load32_splat(p);
        s00 = addDots(s00, x, b0);
        s01 = addDots(s01, x, b1);
        x = v128.load32_splat(p, MAX_ROW_BYTES);
        s10 = addDots(s10, x, b0);
        s11 = addDots(s11, x, b1);
        x = v128.load32_splat(p, 2 * MAX_ROW_BYTES);
        s20 = addDots(s20, x, b0);
        s21 = addDots(s21, x, b1);
        x = v128.load32_splat(p, 3 * MAX_ROW_BYTES);
        s30 = addDots(s30, x, b0);
        s31 = addDots(s31, x, b1);
      }
      const out = c + column;
      const from = bias ? bias + column : 0;
      inline.always(finish(out, from, s00, s01, v128.load32_splat(STEPS)));
      if (count > 1) inline.always(finish(out + cStride, from, s10, s11, v128.load32_splat(STEPS, 4)));
      if (count > 2) inline.always(finish(out + 2 * cStride, from, s20, s21, v128.load32_splat(STEPS, 8)));
      if (count > 3) inline.always(finish(out + 3 * cStride, from, s30, s31, v128.load32_splat(STEPS, 12)));
    }
  }
}
