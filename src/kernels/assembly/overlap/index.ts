// Instances are rows of one-byte codes, stored sixteen to a block and feature by feature.

/**
 * Finds the `k` instances whose mismatches with the query weigh least; sums stop at 255. `probe` holds, for each
 * feature, sixteen copies of the query's code and sixteen of its weight. Writes `distance << 24 | instance`,
 * rising, and returns how many. The instance `skipped` is left out.
 */
export function nearest(
  found: usize,
  k: i32,
  blocks: usize,
  count: i32,
  features: i32,
  query: usize,
  weights: usize,
  probe: usize,
  skipped: i32,
): i32 {
  for (let feature = 0; feature < features; feature++) {
    v128.store(probe + 32 * feature, v128.load8_splat(query + feature));
    v128.store(probe + 32 * feature, v128.load8_splat(weights + feature), 16);
  }
  const probeEnd = probe + 32 * features;
  let size = 0;
  let worst: u32 = 256;
  let at = blocks;
  for (let first = 0; first < count; first += 16) {
    let distances = i8x16.splat(0);
    for (let pair = probe; pair < probeEnd; pair += 32, at += 16) {
      const mismatches = v128.andnot(v128.load(pair, 16), i8x16.eq(v128.load(at), v128.load(pair)));
      distances = i8x16.add_sat_u(distances, mismatches);
    }
    let lanes = i8x16.bitmask(i8x16.le_u(distances, i8x16.splat(<i8>(worst - 1))));
    if (lanes === 0) continue;
    v128.store(probeEnd, distances);
    for (; lanes !== 0; lanes &= lanes - 1) {
      const instance = first + ctz(lanes);
      const distance = <u32>load<u8>(probeEnd + ctz(lanes));
      if (distance >= worst || instance >= count || instance === skipped) continue;
      const entry = (distance << 24) | instance;
      if (size < k) size++;
      let place = found + 4 * (size - 1);
      for (; place > found && load<u32>(place - 4) > entry; place -= 4)
        store<u32>(place, load<u32>(place - 4));
      store<u32>(place, entry);
      if (size === k) worst = load<u32>(found + 4 * (k - 1)) >> 24;
    }
    if (worst === 0) break;
  }
  return size;
}
