import { LANES, LEVELS, TABLE_BYTES } from './layout';

/** Squares are added with so many bits below the unit, before an entry is rounded down. */
const FRACTION_BITS = 7;
const LEVEL_BYTES: usize = LANES * 2;
const DIMENSION_BYTES: usize = LEVELS * LEVEL_BYTES;

/** Leaves twice a lane's squared distance from each level of each dimension. `direction` has `width` floats. */
export function setLane(
  lane: usize,
  direction: usize,
  width: usize,
  levels: usize,
  units: f32,
  squares: usize,
): void {
  const gain = units * <f32>(2 << FRACTION_BITS);
  for (let at: usize = 0; at < width; at++) {
    for (let level: usize = 0; level < LEVELS; level++) {
      const distance = load<f32>(direction + at * 4) - load<f32>(levels + (level * width + at) * 4);
      const square = i32x4.trunc_sat_f32x4_s(f32x4.splat(distance * distance * gain));
      const target = squares + at * DIMENSION_BYTES + level * LEVEL_BYTES + lane * 2;
      v128.store16_lane(target, i16x8.narrow_i32x4_u(square, square), 0);
    }
  }
}

function entryOf(first: usize, second: usize, third: usize): v128 {
  const sum = i16x8.add_sat_u(i16x8.add_sat_u(v128.load(first), v128.load(second)), v128.load(third));
  return i16x8.shr_u(sum, FRACTION_BITS);
}

export function fillTables(squares: usize, triples: usize, tables: usize): void {
  for (; triples > 0; triples--, squares += 3 * DIMENSION_BYTES) {
    for (let code: usize = 0; code < LEVELS * LEVELS * LEVELS; code++) {
      const first = squares + (code / (LEVELS * LEVELS)) * LEVEL_BYTES;
      const second = squares + DIMENSION_BYTES + ((code / LEVELS) % LEVELS) * LEVEL_BYTES;
      const third = squares + 2 * DIMENSION_BYTES + (code % LEVELS) * LEVEL_BYTES;
      for (let at: usize = 0; at < LEVEL_BYTES; at += 32, tables += 16) {
        const low = inline.always(entryOf(first + at, second + at, third + at));
        const high = inline.always(entryOf(first + at + 16, second + at + 16, third + at + 16));
        v128.store(tables, i8x16.narrow_i16x8_u(low, high));
      }
    }
  }
}

function addTo(target: usize, source: usize, bytes: v128): void {
  v128.store(target, i16x8.add(v128.load(source), i16x8.extend_low_i8x16_u(bytes)));
  v128.store(target, i16x8.add(v128.load(source, 16), i16x8.extend_high_i8x16_u(bytes)), 16);
}

/**
 * Adds the entries of a run of triples as bytes, which stop at 255: the even ones and the odd ones apart, so that
 * they can be twice as fine. The mean of the two is added to the sums at `source`.
 */
function addRun(sketch: usize, end: usize, tables: usize, source: usize, target: usize): void {
  let even0 = i8x16.splat(0);
  let even1 = even0;
  let even2 = even0;
  let even3 = even0;
  let odd0 = even0;
  let odd1 = even0;
  let odd2 = even0;
  let odd3 = even0;
  do {
    const even = tables + <usize>load<u16>(sketch);
    even0 = i8x16.add_sat_u(even0, v128.load(even));
    even1 = i8x16.add_sat_u(even1, v128.load(even, 16));
    even2 = i8x16.add_sat_u(even2, v128.load(even, 32));
    even3 = i8x16.add_sat_u(even3, v128.load(even, 48));
    const odd = tables + <usize>load<u16>(sketch, 2);
    odd0 = i8x16.add_sat_u(odd0, v128.load(odd, TABLE_BYTES));
    odd1 = i8x16.add_sat_u(odd1, v128.load(odd, TABLE_BYTES + 16));
    odd2 = i8x16.add_sat_u(odd2, v128.load(odd, TABLE_BYTES + 32));
    odd3 = i8x16.add_sat_u(odd3, v128.load(odd, TABLE_BYTES + 48));
    tables += 2 * TABLE_BYTES;
    sketch += 4;
  } while (sketch < end);
  inline.always(addTo(target, source, i8x16.avgr_u(even0, odd0)));
  inline.always(addTo(target + 32, source + 32, i8x16.avgr_u(even1, odd1)));
  inline.always(addTo(target + 64, source + 64, i8x16.avgr_u(even2, odd2)));
  inline.always(addTo(target + 96, source + 96, i8x16.avgr_u(even3, odd3)));
}

function gapsOf(sums: usize, start: v128, gain: v128): v128 {
  const low = i16x8.q15mulr_sat_s(i16x8.add(v128.load(sums), start), gain);
  return i8x16.narrow_i16x8_u(low, i16x8.q15mulr_sat_s(i16x8.add(v128.load(sums, 16), start), gain));
}

/**
 * Adds `length` triples of each sketch, `run` at a time, to the row's 64 sums. The first sweep starts from `zeros`,
 * and the last, which is given `gaps`, ends there. It also overwrites the gaps of the next two rows.
 */
export function sweep(
  sketches: usize,
  triples: usize,
  count: usize,
  length: usize,
  run: usize,
  tables: usize,
  sums: usize,
  zeros: usize,
  factors: usize,
  gaps: usize,
): void {
  const scratch = gaps + count * LANES;
  for (; count > 0; count--, sketches += triples * 2, sums += 2 * LANES, factors += 4) {
    const target = gaps ? scratch : sums;
    let source = zeros ? zeros : sums;
    for (let at: usize = 0; at < length; at += run, source = target) {
      const end = sketches + min<usize>(length, at + run) * 2;
      inline.always(addRun(sketches + at * 2, end, tables + at * TABLE_BYTES, source, target));
    }
    if (!gaps) continue;
    const start = v128.load16_splat(factors);
    const gain = v128.load16_splat(factors, 2);
    v128.store(gaps, inline.always(gapsOf(target, start, gain)));
    v128.store(gaps, inline.always(gapsOf(target + 32, start, gain)), 16);
    v128.store(gaps, inline.always(gapsOf(target + 64, start, gain)), 32);
    v128.store(gaps, inline.always(gapsOf(target + 96, start, gain)), 48);
    gaps += LANES;
  }
}
