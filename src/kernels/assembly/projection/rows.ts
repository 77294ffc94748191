// Plain rows of any length, stored one after another.

/** `target += scale × source`. */
export function addScaled(target: usize, source: usize, length: u32, scale: f32): void {
  const scales = f32x4.splat(scale);
  const end = target + (length << 2);
  for (; target + 16 <= end; target += 16, source += 16) {
    v128.store(target, f32x4.add(v128.load(target), f32x4.mul(scales, v128.load(source))));
  }
  for (; target < end; target += 4, source += 4)
    store<f32>(target, load<f32>(target) + scale * load<f32>(source));
}

/** Scales each row to length 1, and notes the length that it had. A row of zeros stays as it is. */
export function normalizeRows(rows: usize, count: u32, width: u32, lengths: usize): void {
  for (let row: u32 = 0; row < count; row++, rows += width << 2) {
    const lanesEnd = rows + ((width & ~3) << 2);
    const end = rows + (width << 2);
    let lanes = f32x4.splat(0);
    for (let at = rows; at < lanesEnd; at += 16) {
      lanes = f32x4.add(lanes, f32x4.mul(v128.load(at), v128.load(at)));
    }
    lanes = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
    let squares = f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1);
    for (let at = lanesEnd; at < end; at += 4) squares += load<f32>(at) * load<f32>(at);
    store<f32>(lengths + (row << 2), sqrt<f32>(squares));
    const scale: f32 = squares > 0 ? 1 / sqrt<f32>(squares) : 0;
    for (let at = rows; at < lanesEnd; at += 16) v128.store(at, f32x4.mul(f32x4.splat(scale), v128.load(at)));
    for (let at = lanesEnd; at < end; at += 4) store<f32>(at, scale * load<f32>(at));
  }
}
