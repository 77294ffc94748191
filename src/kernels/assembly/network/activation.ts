import { tanh } from '../common/lanes';

export function activate(values: usize, stride: usize, rows: usize, width: usize, isTanh: bool): void {
  const zero = f32x4.splat(0);
  for (let row: usize = 0; row < rows; row++, values += stride) {
    const end = values + width;
    if (isTanh) for (let p = values; p < end; p += 16) v128.store(p, inline.always(tanh(v128.load(p))));
    else for (let p = values; p < end; p += 16) v128.store(p, f32x4.pmax(v128.load(p), zero));
  }
}

/** Multiplies gradients by the activation's slope, found from outputs that dropout has divided by `kept`. */
export function activationGradient(
  gradients: usize,
  outputs: usize,
  stride: usize,
  rows: usize,
  width: usize,
  isTanh: bool,
  kept: f32,
): void {
  const one = f32x4.splat(1);
  for (let start: usize = 0; start < rows * stride; start += stride) {
    for (let at = start; at < start + width; at += 16) {
      const y = f32x4.mul(v128.load(outputs + at), f32x4.splat(kept));
      const slope = isTanh ? f32x4.sub(one, f32x4.mul(y, y)) : v128.and(one, f32x4.gt(y, f32x4.splat(0)));
      v128.store(gradients + at, f32x4.mul(v128.load(gradients + at), slope));
    }
  }
}

/** Zeroes cells at random and scales up the rest. The choice hangs on `key` plus the row, and the column. */
export function dropOut(values: usize, stride: usize, rows: usize, width: usize, rate: f32, key: u32): void {
  const threshold = i16x8.splat(<i16>(<i32>(rate * 65536) - 32768));
  const scale = f32x4.splat(1 / (1 - rate));
  for (let row: u32 = 0; row < <u32>rows; row++, values += stride) {
    let counter = i32x4.add(i32x4.splat((key + row) * 0x9e3779b9), i32x4(0, 1, 2, 3));
    for (let p = values; p < values + width; p += 32) {
      let bits = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), i32x4.splat(0x85ebca6b));
      bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
      const keep = i16x8.ge_s(v128.xor(bits, i32x4.shr_u(bits, 16)), threshold);
      v128.store(p, v128.and(f32x4.mul(v128.load(p), scale), i32x4.extend_low_i16x8_s(keep)));
      v128.store(p, v128.and(f32x4.mul(v128.load(p, 16), scale), i32x4.extend_high_i16x8_s(keep)), 16);
      counter = i32x4.add(counter, i32x4.splat(4));
    }
  }
}
