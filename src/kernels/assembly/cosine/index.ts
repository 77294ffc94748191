// Scans for the rows whose cosine with a query may reach a floor. A scan proves bounds and ranks nothing.
//
// Rows are quantised to 8 bits in tiles of eight: eight scales, eight error bounds, then for each pair of
// dimensions 16 bytes, two a row. A lane then sums one row, and no sum has to cross lanes. Vector files
// store these tiles, so another layout needs another array name there.

import { total } from '../common/lanes';
import { QUERY_HEADER, report, TILE_HEADER, TILE_ROWS } from '../common/tiles';

const TINY: f32 = 1e-30;

/** Keeps the lanes of a row's last vector that belong to the row. */
function tailMask(dimensions: usize): v128 {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(<i32>((dimensions - 1) & 3) + 1));
}

function largestMagnitude(row: usize, last: usize, mask: v128): f32 {
  // Floats without their sign order as integers do.
  let most = f32x4.abs(v128.and(v128.load(row + last), mask));
  for (let at: usize = 0; at < last; at += 16) most = i32x4.max_s(most, f32x4.abs(v128.load(row + at)));
  most = i32x4.max_s(most, v128.shuffle<f32>(most, most, 2, 3, 0, 1));
  return max<f32>(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1));
}

export function quantise(rows: usize, count: usize, dimensions: usize, tiles: usize): void {
  const last = ((dimensions - 1) >> 2) << 4;
  const mask = tailMask(dimensions);
  const tileBytes = TILE_HEADER + (last + 16) * 2;
  // Adding 1.5 × 2²³ rounds to a whole number, and leaves that number in the low bits.
  const rounder = f32x4.splat(12582912);
  for (let row: usize = 0; row < count; row++, rows += dimensions << 2) {
    const tile = tiles + (row / TILE_ROWS) * tileBytes;
    const lane = row % TILE_ROWS;
    const largest = largestMagnitude(rows, last, mask);
    const gain = f32x4.splat(largest > TINY ? 127 / largest : 0);
    let square = f32x4.splat(0);
    let loss = f32x4.splat(0);
    let codes = tile + TILE_HEADER + lane * 2;
    for (let at: usize = 0; at <= last; at += 16, codes += 32) {
      let values = v128.load(rows + at);
      if (at == last) values = v128.and(values, mask);
      values = f32x4.mul(values, gain);
      const rounded = f32x4.add(values, rounder);
      const lost = f32x4.sub(values, f32x4.sub(rounded, rounder));
      square = f32x4.add(square, f32x4.mul(values, values));
      loss = f32x4.add(loss, f32x4.mul(lost, lost));
      const bytes = i8x16.shuffle(rounded, rounded, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12);
      v128.store16_lane(codes, bytes, 0);
      v128.store16_lane(codes + 16, bytes, 1);
    }
    const scale: f32 = largest > TINY ? 1 / sqrt<f32>(total(square)) : 0;
    const isUnmeasured = largest > 0 && largest <= TINY;
    store<f32>(tile + lane * 4, scale);
    store<f32>(tile + lane * 4, isUnmeasured ? 1 : sqrt<f32>(total(loss)) * scale, 32);
  }
}

/** Reports those of four rows whose cosine may reach the query's floor. */
function sift(sums: v128, scales: usize, query: usize, slot: usize, row: usize, found: usize): usize {
  const steps = f32x4.mul(v128.load(scales), v128.load32_splat(query, 4));
  const estimates = f32x4.mul(f32x4.convert_i32x4_s(sums), steps);
  const errors = f32x4.add(v128.load(scales, 32), v128.load32_splat(query, 8));
  const reach = f32x4.ge(f32x4.add(estimates, errors), v128.load32_splat(query));
  if (v128.any_true(reach)) {
    const lanes = i32x4.bitmask(reach);
    if (lanes & 1)
      found = report(found, slot, row, f32x4.extract_lane(estimates, 0), f32x4.extract_lane(errors, 0));
    if (lanes & 2)
      found = report(found, slot, row + 1, f32x4.extract_lane(estimates, 1), f32x4.extract_lane(errors, 1));
    if (lanes & 4)
      found = report(found, slot, row + 2, f32x4.extract_lane(estimates, 2), f32x4.extract_lane(errors, 2));
    if (lanes & 8)
      found = report(found, slot, row + 3, f32x4.extract_lane(estimates, 3), f32x4.extract_lane(errors, 3));
  }
  return found;
}

/** Scans tiles for one query. `width` is the number of dimensions, rounded up to a multiple of four. */
export function scanTiles(tiles: usize, count: usize, width: usize, query: usize, found: usize): usize {
  for (let row: usize = 0; row < count; row += TILE_ROWS) {
    const end = tiles + TILE_HEADER + width * TILE_ROWS;
    let low = i32x4.splat(0);
    let high = low;
    for (let codes = tiles + TILE_HEADER, at = query + QUERY_HEADER; codes < end; codes += 32, at += 8) {
      const first = v128.load32_splat(at);
      const second = v128.load32_splat(at, 4);
      const lowFirst = i32x4.dot_i16x8_s(v128.load8x8_s(codes), first);
      const highFirst = i32x4.dot_i16x8_s(v128.load8x8_s(codes, 8), first);
      low = i32x4.add(low, i32x4.add(lowFirst, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 16), second)));
      high = i32x4.add(high, i32x4.add(highFirst, i32x4.dot_i16x8_s(v128.load8x8_s(codes, 24), second)));
    }
    found = inline.always(sift(low, tiles, query, 0, row, found));
    found = inline.always(sift(high, tiles + 16, query, 0, row + 4, found));
    tiles = end;
  }
  return found;
}

/** Scans tiles for four adjacent queries, widening each code once for all of them. */
export function scanTilesForFour(
  tiles: usize,
  count: usize,
  width: usize,
  query: usize,
  found: usize,
): usize {
  const stride = QUERY_HEADER + width * 2;
  for (let row: usize = 0; row < count; row += TILE_ROWS) {
    const end = tiles + TILE_HEADER + width * TILE_ROWS;
    let low0 = i32x4.splat(0);
    let low1 = low0;
    let low2 = low0;
    let low3 = low0;
    let high0 = low0;
    let high1 = low0;
    let high2 = low0;
    let high3 = low0;
    for (let codes = tiles + TILE_HEADER, at = query + QUERY_HEADER; codes < end; codes += 16, at += 4) {
      const low = v128.load8x8_s(codes);
      const high = v128.load8x8_s(codes, 8);
      let pair = v128.load32_splat(at);
      low0 = i32x4.add(low0, i32x4.dot_i16x8_s(low, pair));
      high0 = i32x4.add(high0, i32x4.dot_i16x8_s(high, pair));
      pair = v128.load32_splat(at + stride);
      low1 = i32x4.add(low1, i32x4.dot_i16x8_s(low, pair));
      high1 = i32x4.add(high1, i32x4.dot_i16x8_s(high, pair));
      pair = v128.load32_splat(at + stride * 2);
      low2 = i32x4.add(low2, i32x4.dot_i16x8_s(low, pair));
      high2 = i32x4.add(high2, i32x4.dot_i16x8_s(high, pair));
      pair = v128.load32_splat(at + stride * 3);
      low3 = i32x4.add(low3, i32x4.dot_i16x8_s(low, pair));
      high3 = i32x4.add(high3, i32x4.dot_i16x8_s(high, pair));
    }
    found = inline.always(sift(low0, tiles, query, 0, row, found));
    found = inline.always(sift(high0, tiles + 16, query, 0, row + 4, found));
    found = inline.always(sift(low1, tiles, query + stride, 1, row, found));
    found = inline.always(sift(high1, tiles + 16, query + stride, 1, row + 4, found));
    found = inline.always(sift(low2, tiles, query + stride * 2, 2, row, found));
    found = inline.always(sift(high2, tiles + 16, query + stride * 2, 2, row + 4, found));
    found = inline.always(sift(low3, tiles, query + stride * 3, 3, row, found));
    found = inline.always(sift(high3, tiles + 16, query + stride * 3, 3, row + 4, found));
    tiles = end;
  }
  return found;
}
