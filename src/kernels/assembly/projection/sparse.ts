// Products of sparse rows with one slab of a dense matrix: 16 columns, so that a row of it is one cache line.

/** Each row of `target` becomes a sparse row times `slab`. */
export function gather(
  starts: usize,
  rows: u32,
  columns: usize,
  values: usize,
  slab: usize,
  target: usize,
): void {
  for (let row: u32 = 0; row < rows; row++, target += 64) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    const end = load<u32>(starts + (row << 2), 4);
    for (let cell = load<u32>(starts + (row << 2)); cell < end; cell++) {
      const line = slab + (u32(load<u16>(columns + (cell << 1))) << 6);
      const value = v128.load32_splat(values + (cell << 2));
      a = f32x4.add(a, f32x4.mul(value, v128.load(line)));
      b = f32x4.add(b, f32x4.mul(value, v128.load(line, 16)));
      c = f32x4.add(c, f32x4.mul(value, v128.load(line, 32)));
      d = f32x4.add(d, f32x4.mul(value, v128.load(line, 48)));
    }
    v128.store(target, a);
    v128.store(target, b, 16);
    v128.store(target, c, 32);
    v128.store(target, d, 48);
  }
}

/** Adds the transposed sparse rows times `source` to `slab`. */
export function scatter(
  starts: usize,
  rows: u32,
  columns: usize,
  values: usize,
  source: usize,
  slab: usize,
): void {
  for (let row: u32 = 0; row < rows; row++, source += 64) {
    const a = v128.load(source);
    const b = v128.load(source, 16);
    const c = v128.load(source, 32);
    const d = v128.load(source, 48);
    const end = load<u32>(starts + (row << 2), 4);
    for (let cell = load<u32>(starts + (row << 2)); cell < end; cell++) {
      const line = slab + (u32(load<u16>(columns + (cell << 1))) << 6);
      const value = v128.load32_splat(values + (cell << 2));
      v128.store(line, f32x4.add(v128.load(line), f32x4.mul(value, a)));
      v128.store(line, f32x4.add(v128.load(line, 16), f32x4.mul(value, b)), 16);
      v128.store(line, f32x4.add(v128.load(line, 32), f32x4.mul(value, c)), 32);
      v128.store(line, f32x4.add(v128.load(line, 48), f32x4.mul(value, d)), 48);
    }
  }
}
