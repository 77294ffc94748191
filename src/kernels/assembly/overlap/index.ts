// Instances are rows of one-byte codes, stored sixteen to a block and feature by feature.

/** So many instances, four blocks, are worked on at once. */
const STRIDE: usize = 64;

function withMismatches(distances: v128, codes: usize, code: v128, weight: v128): v128 {
  return i8x16.add_sat_u(distances, v128.andnot(weight, i8x16.eq(v128.load(codes), code)));
}

/** Writes a byte for each instance, and for those up to the next stride. */
function measure(
  distances: usize,
  blocks: usize,
  count: usize,
  features: usize,
  query: usize,
  weights: usize,
): void {
  const blockBytes = features * 16;
  for (let first: usize = 0; first < count; first += STRIDE) {
    let a = i8x16.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let feature: usize = 0, at = blocks + first * features; feature < features; feature++, at += 16) {
      const code = v128.load8_splat(query + feature);
      const weight = v128.load8_splat(weights + feature);
      a = inline.always(withMismatches(a, at, code, weight));
      b = inline.always(withMismatches(b, at + blockBytes, code, weight));
      c = inline.always(withMismatches(c, at + 2 * blockBytes, code, weight));
      d = inline.always(withMismatches(d, at + 3 * blockBytes, code, weight));
    }
    v128.store(distances + first, a);
    v128.store(distances + first, b, 16);
    v128.store(distances + first, c, 32);
    v128.store(distances + first, d, 48);
  }
}

function within(distances: v128, limit: v128): i32 {
  return i8x16.bitmask(i8x16.le_u(distances, limit));
}

/** A distance that `k` instances are within, and few more: the k-th of the least distances in each lane. */
function bound(distances: usize, count: usize, k: i32): i32 {
  let a = i8x16.splat(-1);
  let b = a;
  let c = a;
  let d = a;
  for (let at = distances; at < distances + count; at += STRIDE) {
    a = i8x16.min_u(a, v128.load(at));
    b = i8x16.min_u(b, v128.load(at, 16));
    c = i8x16.min_u(c, v128.load(at, 32));
    d = i8x16.min_u(d, v128.load(at, 48));
  }
  let enough = 255;
  for (let step = 128; step > 0; step >>= 1) {
    const limit = i8x16.splat(<i8>(enough - step));
    const lanes =
      popcnt(within(a, limit) | (within(b, limit) << 16)) +
      popcnt(within(c, limit) | (within(d, limit) << 16));
    enough -= select(step, 0, lanes >= k);
  }
  return enough;
}

/**
 * Finds the `k` instances whose mismatches with the query weigh least; sums stop at 255. Writes
 * `distance << 24 | instance`, rising, and returns how many. The instance `skipped` is left out. `distances` is
 * scratch; it and the blocks need room for a stride past `count`.
 */
export function nearest(
  found: usize,
  k: i32,
  blocks: usize,
  count: usize,
  features: usize,
  query: usize,
  weights: usize,
  distances: usize,
  skipped: usize,
): i32 {
  measure(distances, blocks, count, features, query, weights);
  for (let at = count; at < count + STRIDE; at += 16) v128.store(distances + at, i8x16.splat(-1));
  if (skipped < count) store<u8>(distances + skipped, 255);
  const limit = i8x16.splat(<i8>bound(distances, count, k));
  let size = 0;
  for (let first: usize = 0; first < count; first += 16) {
    for (let lanes = within(v128.load(distances + first), limit); lanes !== 0; lanes &= lanes - 1) {
      const instance = first + ctz(lanes);
      if (instance >= count || instance === skipped) continue;
      const entry = ((<u32>load<u8>(distances + instance)) << 24) | <u32>instance;
      if (size < k) size++;
      else if (entry > load<u32>(found + 4 * (k - 1))) continue;
      let place = found + 4 * (size - 1);
      for (; place > found && load<u32>(place - 4) > entry; place -= 4)
        store<u32>(place, load<u32>(place - 4));
      store<u32>(place, entry);
    }
  }
  return size;
}
