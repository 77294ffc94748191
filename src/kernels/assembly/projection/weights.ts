/** ln x for x ≥ 1: with x = 2ᵉ·m and t = (m − 1)/(m + 1), it is e·ln 2 + 2(t + t³/3 + t⁵/5 + t⁷/7 + …). */
function logarithm(x: v128): v128 {
  const one = f32x4.splat(1);
  // Measuring from the bits of √½ keeps m within √2 of 1, where four terms are enough.
  const exponent = i32x4.shr_s(i32x4.sub(x, i32x4.splat(0x3f3504f3)), 23);
  const m = i32x4.sub(x, i32x4.shl(exponent, 23));
  const t = f32x4.div(f32x4.sub(m, one), f32x4.add(m, one));
  const square = f32x4.mul(t, t);
  let series = f32x4.add(f32x4.splat(2.0 / 5), f32x4.mul(square, f32x4.splat(2.0 / 7)));
  series = f32x4.add(f32x4.splat(2.0 / 3), f32x4.mul(square, series));
  series = f32x4.add(f32x4.splat(2), f32x4.mul(square, series));
  return f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(exponent), f32x4.splat(Mathf.LN2)), f32x4.mul(t, series));
}

/** Writes a row's cells as `ln(1 + count / rowSum × columnScale)`, with 16-bit columns. */
export function weighRow(
  columns: usize,
  counts: usize,
  cells: u32,
  columnScales: usize,
  targetColumns: usize,
  weights: usize,
): void {
  let rowSum: f64 = 0;
  for (let cell: u32 = 0; cell < cells; cell++) {
    const column = load<u32>(columns + (cell << 2));
    const count = load<f32>(counts + (cell << 2));
    rowSum += count;
    store<u16>(targetColumns + (cell << 1), column);
    store<f32>(weights + (cell << 2), count * load<f32>(columnScales + (column << 2)));
  }
  const rowScale = f32x4.splat(f32(1 / rowSum));
  for (let at = weights, end = weights + (cells << 2); at < end; at += 16) {
    v128.store(at, inline.always(logarithm(f32x4.add(f32x4.splat(1), f32x4.mul(v128.load(at), rowScale)))));
  }
}
