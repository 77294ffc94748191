// A beam search over a graph of nearest neighbours, on 8-bit rows: a quarter of the memory to wait for.
//
// A node is its codes, zeros up to a multiple of 16 bytes, and in the last four of those its scale.

import { dotWithCodes } from '../common/dot';

/** Set on a row in the beam once its links have been followed. */
const FOLLOWED: u32 = 1 << 31;

let nodes: usize = 0;
let stride: usize = 0;
let bounds: usize = 0;
let boundsStride: usize = 0;
let links: usize = 0;
let visits: usize = 0;
let count: usize = 0;
let stamp: u32 = 0;

export function bind(
  ownNodes: usize,
  ownStride: usize,
  ownBounds: usize,
  ownBoundsStride: usize,
  ownLinks: usize,
  ownVisits: usize,
  rows: usize,
): void {
  nodes = ownNodes;
  stride = ownStride;
  bounds = ownBounds;
  boundsStride = ownBoundsStride;
  links = ownLinks;
  visits = ownVisits;
  count = rows;
}

export function strideOf(): usize {
  return stride;
}

export function scaleOf(row: usize): f32 {
  return load<f32>(nodes + (row + 1) * stride - 4);
}

/** Where the numbers of a row's first link, and of the one past its last, are kept. */
export function boundsOf(row: usize): usize {
  return bounds + row * boundsStride;
}

export function linkAt(link: usize): usize {
  return links + (link << 2);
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
export function score(row: usize, query: usize): f32 {
  const end = nodes + (row + 1) * stride;
  return <f32>inline.always(dotWithCodes(end - stride, end, query)) * load<f32>(end - 4);
}

/** Makes a query of a node. Its scores times the node's scale are cosines. */
export function widen(row: usize, query: usize): void {
  for (let at: usize = 0; at < stride; at += 8)
    v128.store(query + at * 2, v128.load8x8_s(nodes + row * stride + at));
  store<u64>(query + (stride - 4) * 2, 0);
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

/** Puts a row in its place in a list of rows and scores, whose last entry drops out. Returns that place. */
export function enter(list: usize, end: usize, row: u32, value: f32): usize {
  let place = end - 8;
  for (; place > list && load<f32>(place - 4) < value; place -= 8) store<u64>(place, load<u64>(place - 8));
  store<u32>(place, row);
  store<f32>(place, value, 4);
  return place;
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
      const own = linkAt(load<u32>(boundsOf(row)));
      store<u32>(freshEnd, load<u32>(own) + load<u32>(own, 64));
      if (end < full) end += 8;
      else if (value <= load<f32>(end - 4)) continue;
      next = min<usize>(next, inline.always(enter(beam, end, row, value)));
    }
    while (next < end && load<u32>(next) & FOLLOWED) next += 8;
    if (next == end) break;
    const row = load<u32>(next);
    store<u32>(next, row | FOLLOWED);
    freshEnd = keepFresh(linkAt(load<u32>(boundsOf(row))), linkAt(load<u32>(boundsOf(row), 4)), fresh);
  }
  for (let at = beam; at < end; at += 8) store<u32>(at, load<u32>(at) & ~FOLLOWED);
  return (end - beam) >> 3;
}
