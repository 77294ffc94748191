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

/** Scales each row to length 1. A row of zeros stays as it is. */
export function normalizeRows(rows: usize, count: u32, length: u32): void {
  for (let row: u32 = 0; row < count; row++, rows += length << 2) {
    const end = rows + (length << 2);
    let squares: f32 = 0;
    for (let at = rows; at < end; at += 4) squares += load<f32>(at) * load<f32>(at);
    const scale: f32 = squares > 0 ? 1 / sqrt<f32>(squares) : 0;
    for (let at = rows; at < end; at += 4) store<f32>(at, scale * load<f32>(at));
  }
}
