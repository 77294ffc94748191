import { addProduct, total } from '../common/lanes';

export function clear(target: usize, stride: usize, rows: usize, width: usize): void {
  for (let row: usize = 0; row < rows; row++, target += stride) {
    for (let p = target; p < target + width; p += 16) v128.store(p, f32x4.splat(0));
  }
}

export function addRow(target: usize, source: usize, width: usize): void {
  for (const end = target + width; target < end; target += 32, source += 32) {
    v128.store(target, f32x4.add(v128.load(target), v128.load(source)));
    v128.store(target, f32x4.add(v128.load(target, 16), v128.load(source, 16)), 16);
  }
}

export function dot(a: usize, b: usize, width: usize): f32 {
  let lanes = f32x4.splat(0);
  for (let at: usize = 0; at < width; at += 16)
    lanes = addProduct(lanes, v128.load(a + at), v128.load(b + at));
  return total(lanes);
}

/** target[i] += source[indices[i]], where the index is not negative. */
export function gather(
  target: usize,
  targetStride: usize,
  source: usize,
  sourceStride: usize,
  indices: usize,
  rows: usize,
  width: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const index = load<i32>(indices + row * 4);
    if (index >= 0) addRow(target + row * targetStride, source + <usize>index * sourceStride, width);
  }
}

/** target[indices[i] − first] += source[i], where that is one of the `count` rows of the target. */
export function scatter(
  target: usize,
  targetStride: usize,
  first: u32,
  count: u32,
  source: usize,
  sourceStride: usize,
  indices: usize,
  rows: usize,
  width: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const index = load<u32>(indices + row * 4) - first;
    if (index < count) addRow(target + <usize>index * targetStride, source + row * sourceStride, width);
  }
}

/** target[i] += scales[j] × source[j], where j = indices[i] is not negative. Rows are signed bytes, end to end. */
export function gatherBytes(
  target: usize,
  targetStride: usize,
  source: usize,
  scales: usize,
  indices: usize,
  rows: usize,
  width: usize,
): void {
  for (let row: usize = 0; row < rows; row++, target += targetStride) {
    const index = load<i32>(indices + row * 4);
    if (index < 0) continue;
    const scale = v128.load32_splat(scales + <usize>index * 4);
    for (let p = target, q = source + <usize>index * (width / 4); p < target + width; p += 32, q += 8) {
      const cells = v128.load8x8_s(q);
      const low = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(cells));
      const high = f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(cells));
      v128.store(p, addProduct(v128.load(p), scale, low));
      v128.store(p, addProduct(v128.load(p, 16), scale, high), 16);
    }
  }
}
