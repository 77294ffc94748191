// Sums the rows of each line's words.

function addRow(sum: usize, row: usize, stride: usize): void {
  for (let at: usize = 0; at < stride; at += 16)
    v128.store(sum + at, f32x4.add(v128.load(sum + at), v128.load(row + at)));
}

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
  // Rows wait until there are four, so that they are fetched from memory together. They are still added in order.
  let first: usize = 0;
  let second: usize = 0;
  let third: usize = 0;
  let count: u32 = 0;
  for (const end = ids + (length << 2); ids <= end; ids += 4) {
    const id = ids < end ? load<u32>(ids) : 0;
    if (id == 0) {
      if ((count & 3) > 2) addRow(sums, first, stride);
      if ((count & 3) > 1) addRow(sums, second, stride);
      if ((count & 3) > 0) addRow(sums, third, stride);
      store<u32>(counts, count);
      count = 0;
      sums += stride;
      counts += 4;
      continue;
    }
    const place = <usize>load<u32>(places + (id << 2));
    if (place == 0) continue;
    const row = rows + (place - 1) * stride;
    if ((++count & 3) == 0) {
      for (let at: usize = 0; at < stride; at += 16) {
        const sum = f32x4.add(f32x4.add(v128.load(sums + at), v128.load(first + at)), v128.load(second + at));
        v128.store(sums + at, f32x4.add(f32x4.add(sum, v128.load(third + at)), v128.load(row + at)));
      }
    }
    first = second;
    second = third;
    third = row;
  }
}
