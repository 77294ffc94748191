// Sums the rows of each line's words.

/**
 * `ids` holds words and, as 0, line breaks. `places[id]` is a row plus one, or 0 for a word without a row. Each line
 * adds to its own `stride` bytes of `sums`, a multiple of 16, and to its own number in `counts`.
 */
export function sumLines(
  ids: usize,
  length: usize,
  places: usize,
  rows: usize,
  stride: usize,
  sums: usize,
  counts: usize,
): void {
  for (const end = ids + (length << 2); ids < end; ids += 4) {
    const id = load<u32>(ids);
    if (id == 0) {
      sums += stride;
      counts += 4;
      continue;
    }
    const place = <usize>load<u32>(places + (id << 2));
    if (place == 0) continue;
    const row = rows + (place - 1) * stride;
    for (let at: usize = 0; at < stride; at += 16)
      v128.store(sums + at, f32x4.add(v128.load(sums + at), v128.load(row + at)));
    store<u32>(counts, load<u32>(counts) + 1);
  }
}
