import { total } from '../common/lanes';
import { TILE_HEADER, TILE_ROWS } from '../common/tiles';
import { FINE_TRAILER, GAP_UNITS, LANES, LEVELS, TILTS } from './layout';

/** Copies rows out of their tiles. `fine` starts as zeros. */
export function untile(tiles: usize, count: usize, width: usize, fine: usize, stride: usize): void {
  for (let row: usize = 0; row < count; row++, fine += stride) {
    const tile = tiles + (row / TILE_ROWS) * (TILE_HEADER + width * TILE_ROWS);
    const lane = row % TILE_ROWS;
    for (let at: usize = 0; at < width; at += 2)
      store<u16>(fine + at, load<u16>(tile + lane * 2 + at * TILE_ROWS, TILE_HEADER));
    store<f32>(fine + stride - FINE_TRAILER, load<f32>(tile + lane * 4));
    store<f32>(fine + stride - FINE_TRAILER, load<f32>(tile + lane * 4, 32), 4);
  }
}

function tiltOf(cosine: f64, error: f64): u8 {
  // Neither a row of zeros nor one that could not be measured passes this.
  if (!(cosine > 0 && error < 1)) return <u8>(TILTS - 1);
  const angle = Math.acos(min<f64>(1, cosine) - 1e-4) + Math.asin(error);
  return <u8>min<f64>(<f64>(TILTS - 1), ceil<f64>(angle * <f64>TILTS));
}

/** Whether values lie beyond the midpoint of a level and the next. */
function isAbove(values: v128, levels: usize, step: usize): v128 {
  return f32x4.gt(f32x4.add(values, values), f32x4.add(v128.load(levels), v128.load(levels + step)));
}

/**
 * Makes each row's sketch, its tilt, and the two 16-bit numbers that turn its sums into gaps: a start and a gain.
 * `levels` has six rising rows of `width` floats. `ranks` starts as zeros, and has room for an integer a dimension.
 */
export function sketch(
  fine: usize,
  stride: usize,
  count: usize,
  width: usize,
  levels: usize,
  units: f32,
  runs: f32,
  triples: usize,
  ranks: usize,
  sketches: usize,
  factors: usize,
  tilts: usize,
): void {
  for (let row: usize = 0; row < count; row++, fine += stride, factors += 4) {
    const trailer = fine + stride - FINE_TRAILER;
    let dot = f32x4.splat(0);
    let ownSquare = dot;
    let square = dot;
    for (let at: usize = 0; at < width; at += 4) {
      const codes = i32x4.extend_low_i16x8_s(v128.load8x8_s(fine + at));
      const values = f32x4.mul(f32x4.convert_i32x4_s(codes), v128.load32_splat(trailer));
      let level = levels + at * 4;
      let nearest = v128.load(level);
      let rank = i32x4.splat(0);
      for (let step: usize = 1; step < LEVELS; step++, level += width * 4) {
        const above = inline.always(isAbove(values, level, width * 4));
        nearest = v128.bitselect(v128.load(level + width * 4), nearest, above);
        rank = i32x4.sub(rank, above);
      }
      v128.store(ranks + at * 4, rank);
      dot = f32x4.add(dot, f32x4.mul(values, nearest));
      ownSquare = f32x4.add(ownSquare, f32x4.mul(values, values));
      square = f32x4.add(square, f32x4.mul(nearest, nearest));
    }
    for (let at = ranks; at < ranks + triples * 12; at += 12, sketches += 2) {
      const code =
        (<usize>load<u32>(at) * LEVELS + <usize>load<u32>(at, 4)) * LEVELS + <usize>load<u32>(at, 8);
      store<u16>(sketches, code * LANES);
    }
    const length = sqrt<f32>(total(square));
    const cosine = total(dot) / (length * sqrt<f32>(total(ownSquare)));
    store<u8>(tilts + row, tiltOf(cosine, load<f32>(trailer, 4)));
    // For a unit query at a squared distance d from a sketch, 1 - cosine = (d - (1 - length)²) / (2 × length).
    // The mean that ends a run may be rounded up by a half.
    const start = ceil<f32>((1 - length) * (1 - length) * units + runs / 2);
    const gain = start < 32767 ? min<f32>(32767, (32768 * GAP_UNITS) / (2 * length * units)) : 0;
    store<i16>(factors, -(<i32>min<f32>(32767, start)));
    store<i16>(factors, <i32>gain, 2);
  }
}
