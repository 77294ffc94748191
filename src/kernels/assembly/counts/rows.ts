// A row is summed in a dense array, then packed as varint pairs: the gap to the next column, and its count.
// One bit a column, and one byte for each 64 columns, say where to look, so packing needs no sort and no
// scan of the whole array.
import { readVarint, skipVarint, writeVarint } from '../common/varint';

export let sums: usize = 0;
export let columnBits: usize = 0;
export let groupFlags: usize = 0;
let groupList: usize = 0;
let columnCount: u32 = 0;

/** All but `list` start as zeros, and have room for the two columns of the rare word past `columns`. */
export function bindAccumulator(sumArray: usize, bits: usize, flags: usize, list: usize, columns: u32): void {
  sums = sumArray;
  columnBits = bits;
  groupFlags = flags;
  groupList = list;
  columnCount = columns;
}

export function add(sumArray: usize, bits: usize, flags: usize, column: u32, count: u64): void {
  const sum = sumArray + (column << 3);
  store<u64>(sum, load<u64>(sum) + count);
  const group = bits + ((column >> 6) << 3);
  store<u64>(group, load<u64>(group) | (u64(1) << column));
  store<u8>(flags + (column >> 6), 0x80);
}

export function addRow(row: usize, bytes: u32): void {
  const sumArray = sums;
  const bits = columnBits;
  const flags = groupFlags;
  let column: u32 = 0;
  for (const end = row + bytes; row < end; ) {
    column += u32(inline.always(readVarint(row)));
    row = inline.always(skipVarint(row));
    inline.always(add(sumArray, bits, flags, column, inline.always(readVarint(row))));
    row = inline.always(skipVarint(row));
  }
}

/** Lists the groups that hold a sum, clears their flags, and returns the list's end. */
function listGroups(): usize {
  let out = groupList;
  const zero = i8x16.splat(0);
  for (let first: u32 = 0, last = (columnCount + 1) >> 6; first <= last; first += 64) {
    const at = groupFlags + first;
    let mask: u64 = 0;
    for (let part: u32 = 0; part < 64; part += 16) {
      mask |= u64(u32(i8x16.bitmask(v128.load(at + part)))) << part;
      v128.store(at + part, zero);
    }
    for (; mask; mask &= mask - 1, out += 4) store<u32>(out, first + u32(ctz(mask)));
  }
  return out;
}

/**
 * Packs the accumulated row at `target`, clears it, and returns the bytes written. The sums of its left and
 * right cells go to `totals`, as two doubles.
 */
export function takeRow(target: usize, totals: usize): u32 {
  const sumArray = sums;
  const bitArray = columnBits;
  const limit = columnCount;
  const listEnd = listGroups();
  let out = target;
  let previous: u32 = 0;
  let total: u64 = 0;
  let rightTotal: u64 = 0;
  // One flat loop over cells: a loop for each group would mispredict its end nearly every time.
  for (let entry = groupList; entry < listEnd; ) {
    const group = load<u32>(entry);
    const bits = load<u64>(bitArray + (group << 3));
    const column = (group << 6) + u32(ctz(bits));
    const rest = bits & (bits - 1);
    store<u64>(bitArray + (group << 3), rest);
    entry += u32(rest == 0) << 2;
    const count = load<u64>(sumArray + (column << 3));
    store<u64>(sumArray + (column << 3), 0);
    if (column >= limit) continue;
    out = inline.always(writeVarint(out, column - previous));
    out = inline.always(writeVarint(out, count));
    previous = column;
    total += count;
    rightTotal += count & -u64(column & 1);
  }
  store<f64>(totals, f64(total - rightTotal));
  store<f64>(totals, f64(rightTotal), 8);
  return u32(out - target);
}

/** Unpacks the cells of the columns below `limit`, and returns how many there are. */
export function unpackRow(row: usize, bytes: u32, limit: u32, columns: usize, counts: usize): u32 {
  let column: u32 = 0;
  let cells: u32 = 0;
  for (const end = row + bytes; row < end; cells++) {
    column += u32(inline.always(readVarint(row)));
    if (column >= limit) break;
    row = inline.always(skipVarint(row));
    store<u32>(columns + (cells << 2), column);
    store<f32>(counts + (cells << 2), f32(i64(inline.always(readVarint(row)))));
    row = inline.always(skipVarint(row));
  }
  return cells;
}

/** Makes each word's left and right cell one cell, in the column of the word's id. Returns how many are left. */
export function joinSides(columns: usize, counts: usize, cells: u32): u32 {
  let joined: u32 = 0;
  let previous = u32.MAX_VALUE;
  let sum: f32 = 0;
  // Without a branch, which would be mispredicted at every other cell.
  for (let cell: u32 = 0; cell < cells; cell++) {
    const word = load<u32>(columns + (cell << 2)) >> 1;
    sum = load<f32>(counts + (cell << 2)) + reinterpret<f32>(reinterpret<u32>(sum) & -u32(word == previous));
    joined += u32(word != previous);
    store<u32>(columns + ((joined - 1) << 2), word);
    store<f32>(counts + ((joined - 1) << 2), sum);
    previous = word;
  }
  return joined;
}
