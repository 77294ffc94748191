// Inverts the Burrows-Wheeler transform. Following its one chain of rows waits on memory at every step, so the
// chain is cut at every 1024th row, many of its stretches are followed side by side, and they are joined after.
import { BYTE_COUNTS, MAX_BLOCK } from './symbols';

const LANES: u32 = 16;
const STRETCH_BITS: u32 = 10;
const STRETCH_MASK: u32 = (1 << STRETCH_BITS) - 1;

/** For each lane: its row, where it writes, and its stretch. */
const LANE_STATES = memory.data(16 * LANES, 16);
/** For each stretch: where its bytes start and end, and the row after it. */
const STRETCHES = memory.data(16 * ((MAX_BLOCK >> STRETCH_BITS) + 1), 16);

/** Gives each row `next row << 8 | first byte`. */
function linkRows(column: usize, length: u32, rows: usize): void {
  let address = rows;
  for (let counter = BYTE_COUNTS; counter < BYTE_COUNTS + 4 * 256; counter += 4) {
    const count = load<u32>(counter);
    store<usize>(counter, address);
    address += 4 * count;
  }
  for (let index: u32 = 0; index < length; index++) {
    const byte = <u32>load<u8>(column + index);
    const row = load<usize>(BYTE_COUNTS + 4 * byte);
    store<usize>(BYTE_COUNTS + 4 * byte, row + 4);
    store<u32>(row, (index << 8) | byte);
  }
}

function startStretch(lane: usize, row: u32): void {
  const stretch = STRETCHES + 16 * (row >> STRETCH_BITS);
  store<u32>(lane, row);
  store<usize>(lane, stretch, 8);
  store<usize>(stretch, load<usize>(lane, 4));
}

function followStretches(rows: usize, length: u32, firstRow: u32, scratch: usize): void {
  let waiting = firstRow;
  let lanesEnd = LANE_STATES;
  for (let lane: u32 = 0; lane < LANES && waiting < length; lane++) {
    store<usize>(lanesEnd, scratch + lane * MAX_BLOCK, 4);
    startStretch(lanesEnd, waiting);
    waiting += STRETCH_MASK + 1;
    lanesEnd += 16;
  }
  while (lanesEnd > LANE_STATES) {
    for (let lane = LANE_STATES; lane < lanesEnd; lane += 16) {
      const link = load<u32>(rows + 4 * load<u32>(lane));
      const target = load<usize>(lane, 4);
      const row = link >> 8;
      store<u8>(target, link);
      store<u32>(lane, row);
      store<usize>(lane, target + 1, 4);
      if ((row & STRETCH_MASK) != firstRow) continue;
      const stretch = load<usize>(lane, 8);
      store<usize>(stretch, target + 1, 4);
      store<u32>(stretch, row, 8);
      if (waiting < length) {
        startStretch(lane, waiting);
        waiting += STRETCH_MASK + 1;
      } else {
        lanesEnd -= 16;
        v128.store(lane, v128.load(lanesEnd));
      }
    }
  }
}

/** Replaces the column that `decodeSymbols` just made by the text whose rotation is row `origin`. */
export function unsort(column: usize, length: u32, origin: u32, rows: usize, scratch: usize): void {
  linkRows(column, length, rows);
  followStretches(rows, length, origin & STRETCH_MASK, scratch);
  // The chain of a periodic text is shorter than the text, and is gone round several times.
  for (let done: u32 = 0, row = origin; done < length; ) {
    const stretch = STRETCHES + 16 * (row >> STRETCH_BITS);
    const count = min<u32>(length - done, <u32>(load<usize>(stretch, 4) - load<usize>(stretch)));
    memory.copy(column + done, load<usize>(stretch), count);
    done += count;
    row = load<u32>(stretch, 8);
  }
}
