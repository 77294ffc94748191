// A beam search over a graph of nearest neighbours, on 8-bit rows: a quarter of the memory to wait for.
//
// A node is its codes, zeros up to a multiple of 16 bytes, and in the last four of those its scale.

/** Set on a row in the beam once its links have been followed. */
const FOLLOWED: u32 = 1 << 31;

let nodes: usize = 0;
let stride: usize = 0;
let linkStarts: usize = 0;
let links: usize = 0;
let visits: usize = 0;
let count: usize = 0;
let stamp: u32 = 0;

export function bind(
  ownNodes: usize,
  ownStride: usize,
  ownStarts: usize,
  ownLinks: usize,
  ownVisits: usize,
  rows: usize,
): void {
  nodes = ownNodes;
  stride = ownStride;
  linkStarts = ownStarts;
  links = ownLinks;
  visits = ownVisits;
  count = rows;
}

/** Makes the nodes from `first` on out of `rows` rows of floats. */
export function encode(values: usize, rows: usize, dimensions: usize, first: usize): void {
  for (let node = nodes + first * stride; rows > 0; rows--, node += stride, values += dimensions << 2) {
    let largest: f32 = 0;
    for (let at: usize = 0; at < dimensions; at++) {
      const size = abs<f32>(load<f32>(values + (at << 2)));
      largest = select<f32>(size, largest, size > largest);
    }
    if (largest == 0) continue;
    const gain = 127 / <f64>largest;
    let square = 0;
    for (let at: usize = 0; at < dimensions; at++) {
      const code = <i32>nearest<f64>(load<f32>(values + (at << 2)) * gain);
      store<i8>(node + at, code);
      square += code * code;
    }
    store<f32>(node + stride - 4, 1 / sqrt<f32>(<f32>square));
  }
}

/** The query has a 16-bit value for each byte of a node, and zeros against the scale. */
function score(row: usize, query: usize): f32 {
  const end = nodes + (row + 1) * stride;
  let sums = i32x4.splat(0);
  for (let codes = end - stride; codes < end; codes += 16, query += 32) {
    const low = i32x4.dot_i16x8_s(v128.load8x8_s(codes), v128.load(query));
    sums = i32x4.add(sums, i32x4.add(low, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 8), v128.load(query, 16))));
  }
  sums = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  return <f32>(i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1)) * load<f32>(end - 4);
}

/** Copies to `fresh` those of some rows that this search has not met, and returns where they end. */
function keepFresh(rows: usize, end: usize, fresh: usize): usize {
  for (; rows < end; rows += 4) {
    const row = load<u32>(rows);
    store<u32>(fresh, row);
    fresh += (<usize>(load<u8>(visits + row) != stamp)) << 2;
    store<u8>(visits + row, stamp);
  }
  return fresh;
}

/** WebAssembly has no prefetch. Loads that nothing waits for overlap as well, if their sum is kept. */
function touchNodes(rows: usize, end: usize): void {
  let sum: u32 = 0;
  for (let at = rows; at < end; at += 4) {
    const node = nodes + <usize>load<u32>(at) * stride;
    sum += load<u8>(node) + load<u8>(node + stride - 1);
  }
  store<u32>(end, sum);
}

/** Writes each row that scores above `floor`, and its score, with no branch to mispredict. Returns their end. */
function keepAbove(floor: f32, rows: usize, end: usize, query: usize, kept: usize): usize {
  for (; rows < end; rows += 4) {
    const value = inline.always(score(load<u32>(rows), query));
    store<u32>(kept, load<u32>(rows));
    store<f32>(kept, value, 4);
    kept += (<usize>(value > floor)) << 3;
  }
  return kept;
}

/**
 * Leaves in `beam` the best `breadth` rows that it finds from the seeds, best first, each as a row and a score.
 * Returns how many they are. `fresh` has room for three times the seeds or a node's links, and one more.
 */
export function walk(
  query: usize,
  seeds: usize,
  seedCount: usize,
  breadth: usize,
  beam: usize,
  fresh: usize,
): usize {
  if (++stamp == 256) {
    memory.fill(visits, 0, count);
    stamp = 1;
  }
  const full = beam + (breadth << 3);
  let end = beam;
  let next = beam;
  let freshEnd = keepFresh(seeds, seeds + (seedCount << 2), fresh);
  while (true) {
    touchNodes(fresh, freshEnd);
    const kept = freshEnd + 4;
    const keptEnd = keepAbove(end < full ? -Infinity : load<f32>(end - 4), fresh, freshEnd, query, kept);
    for (let at = kept; at < keptEnd; at += 8) {
      const row = load<u32>(at);
      const value = load<f32>(at, 4);
      // Its links are fetched now, to be at hand when they are followed.
      const own = links + (load<u32>(linkStarts + (row << 2)) << 2);
      store<u32>(freshEnd, load<u32>(own) + load<u32>(own, 64));
      if (end < full) end += 8;
      else if (value <= load<f32>(end - 4)) continue;
      let place = end - 8;
      for (; place > beam && load<f32>(place - 4) < value; place -= 8)
        store<u64>(place, load<u64>(place - 8));
      store<u32>(place, row);
      store<f32>(place, value, 4);
      next = min<usize>(next, place);
    }
    while (next < end && load<u32>(next) & FOLLOWED) next += 8;
    if (next == end) break;
    const row = load<u32>(next);
    store<u32>(next, row | FOLLOWED);
    const starts = linkStarts + (row << 2);
    freshEnd = keepFresh(links + (load<u32>(starts) << 2), links + (load<u32>(starts, 4) << 2), fresh);
  }
  for (let at = beam; at < end; at += 8) store<u32>(at, load<u32>(at) & ~FOLLOWED);
  return (end - beam) >> 3;
}
