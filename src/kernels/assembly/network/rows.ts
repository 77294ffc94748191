export function clear(target: usize, stride: usize, rows: usize, width: usize): void {
  for (let row: usize = 0; row < rows; row++, target += stride) {
    for (let p = target; p < target + width; p += 16) v128.store(p, f32x4.splat(0));
  }
}

function addRow(target: usize, source: usize, width: usize): void {
  for (const end = target + width; target < end; target += 32, source += 32) {
    v128.store(target, f32x4.add(v128.load(target), v128.load(source)));
    v128.store(target, f32x4.add(v128.load(target, 16), v128.load(source, 16)), 16);
  }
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
