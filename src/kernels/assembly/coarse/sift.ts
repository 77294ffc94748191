// Scores on their 8-bit codes the rows whose gaps are small enough. A pair is a row times 64, plus a lane.

import { dotWithCodes } from '../common/dot';
import { QUERY_HEADER, report } from '../common/tiles';
import { FINE_TRAILER, LANES } from './layout';

let fine: usize = 0;
let stride: usize = 0;
let gaps: usize = 0;
let tilts: usize = 0;
let pairs: usize = 0;

/** `ownPairs` has room for all the pairs of the rows that are sifted at once, and four more. */
export function bind(
  ownFine: usize,
  ownStride: usize,
  ownGaps: usize,
  ownTilts: usize,
  ownPairs: usize,
): void {
  fine = ownFine;
  stride = ownStride;
  gaps = ownGaps;
  tilts = ownTilts;
  pairs = ownPairs;
}

function within(own: usize, limits: usize): u64 {
  return <u64>(<u32>i8x16.bitmask(i8x16.le_u(v128.load(own), v128.load(limits))));
}

function allWithin(own: usize, limits: usize): u64 {
  return (
    inline.always(within(own, limits)) |
    (inline.always(within(own + 16, limits + 16)) << 16) |
    (inline.always(within(own + 32, limits + 32)) << 32) |
    (inline.always(within(own + 48, limits + 48)) << 48)
  );
}

/** Lists the pairs whose gap is within the limit for their tilt and lane. Returns how many they are. */
export function listPairs(start: usize, end: usize, limits: usize): usize {
  let list = pairs;
  let touched = 0;
  for (let row = start; row < end; row++) {
    const first = <u32>(row * LANES);
    let bits = inline.always(allWithin(gaps + first, limits + <usize>load<u8>(tilts + row) * LANES));
    // WebAssembly has no prefetch, but a load whose sum is kept brings the fine row as well.
    for (let at = row * stride; at < (row + 1) * stride; at += 64) touched += load<u8>(fine + at);
    const listEnd = list + ((<usize>popcnt<u64>(bits)) << 2);
    // Four are written whether they are there or not, since a branch for each would be mispredicted.
    do {
      store<u32>(list, first + <u32>ctz<u64>(bits));
      bits &= bits - 1;
      store<u32>(list, first + <u32>ctz<u64>(bits), 4);
      bits &= bits - 1;
      store<u32>(list, first + <u32>ctz<u64>(bits), 8);
      bits &= bits - 1;
      store<u32>(list, first + <u32>ctz<u64>(bits), 12);
      bits &= bits - 1;
      list += 16;
    } while (bits != 0);
    list = listEnd;
  }
  store<u32>(list, touched);
  return (list - pairs) >> 2;
}

function queryAt(queries: usize, lane: usize): usize {
  return queries + lane * (QUERY_HEADER + stride * 2);
}

function estimateOf(row: usize, query: usize): f32 {
  const end = fine + (row + 1) * stride;
  const sum = inline.always(dotWithCodes(end - stride, end, query + QUERY_HEADER));
  return <f32>sum * (load<f32>(end - FINE_TRAILER) * load<f32>(query, 4));
}

function errorOf(row: usize, query: usize): f32 {
  return load<f32>(fine + (row + 1) * stride - FINE_TRAILER, 4) + load<f32>(query, 8);
}

/**
 * Keeps in `nearest` each lane's `depth` smallest gaps, falling, each above the 24 bits of its row. `worst` has the
 * first gap of each lane. Both start with every bit set.
 */
export function keepNearest(start: usize, end: usize, nearest: usize, depth: usize, worst: usize): void {
  for (let row = start; row < end; row++) {
    const own = gaps + row * LANES;
    for (let bits = ~inline.always(allWithin(worst, own)); bits != 0; bits &= bits - 1) {
      const lane = <usize>ctz<u64>(bits);
      const key = ((<u32>load<u8>(own + lane)) << 24) | <u32>row;
      const first = nearest + lane * depth * 4;
      let place = first;
      for (; place < first + (depth - 1) * 4 && load<u32>(place, 4) > key; place += 4)
        store<u32>(place, load<u32>(place, 4));
      store<u32>(place, key);
      store<u8>(worst + lane, load<u8>(first, 3));
    }
  }
}

/** Replaces each of those rows by a cosine that it is sure to reach, and an empty place by minus infinity. */
export function scoreNearest(nearest: usize, depth: usize, queries: usize): void {
  for (let at: usize = 0; at < LANES * depth; at++, nearest += 4) {
    const key = load<u32>(nearest);
    const row = <usize>(key & 0xffffff);
    const query = queryAt(queries, at / depth);
    store<f32>(nearest, key == u32.MAX_VALUE ? -Infinity : estimateOf(row, query) - errorOf(row, query));
  }
}

/** Reports those of the listed pairs whose cosine may reach the query's floor. */
export function scorePairs(count: usize, queries: usize, found: usize): usize {
  for (let at = pairs; at < pairs + count * 4; at += 4) {
    const row = <usize>load<u32>(at) / LANES;
    const lane = <usize>load<u32>(at) % LANES;
    const query = inline.always(queryAt(queries, lane));
    const estimate = inline.always(estimateOf(row, query));
    const error = inline.always(errorOf(row, query));
    if (estimate + error >= load<f32>(query)) found = report(found, lane, row, estimate, error);
  }
  return found;
}
