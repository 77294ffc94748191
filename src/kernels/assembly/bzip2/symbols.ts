// From a block's bits to the last column of its sorted rotations: Huffman codes, runs of zeros, move-to-front.
export const MAX_BLOCK: u32 = 900_000;
const MAX_TABLES = 6;
const MAX_SYMBOLS = 258;
const MAX_CODE_BITS: u32 = 20;
const QUICK_BITS: u32 = 10;
const GROUP_SYMBOLS = 50;

/** A table starts with `symbol << 5 | bits` for each prefix of QUICK_BITS, or 0 where the code is longer. */
const LIMITS: usize = 2 << QUICK_BITS;
const BASES: usize = LIMITS + 4 * (MAX_CODE_BITS + 1);
const SORTED: usize = BASES + 4 * (MAX_CODE_BITS + 1);
const TABLE_BYTES: usize = SORTED + 2 * MAX_SYMBOLS;

const TABLES = memory.data(MAX_TABLES * <i32>TABLE_BYTES, 16);
const CODE_BITS = memory.data(MAX_SYMBOLS);
/** The byte values, most recently used first. */
const RECENT = memory.data(256 + 16, 16);
/** For each rank below 16, the shuffle that brings it to the front. */
const TO_FRONT = memory.data(16 * 16, 16);
export const BYTE_COUNTS = memory.data(4 * 256, 16);

let input: usize = 0;
let position: u32 = 0;
let inputEnd: u32 = 0;

/** Turns each 32 bits around, so that a plain load has the first bit on top. */
function swapWords(bytes: u32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const words = v128.load(input + at);
    v128.store(input + at, i8x16.shuffle(words, words, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12));
  }
}

/** At least 32 bits from `bit` on, in the top of the result. */
function bitsAt(words: usize, bit: u32): u64 {
  return rotl<u64>(load<u64>(words + ((bit >> 5) << 2)), 32) << (bit & 31);
}

/** Gives zeros past the end, which end every loop of the header. */
function read(count: u32): u32 {
  if (position > inputEnd) return 0;
  const value = <u32>(bitsAt(input, position) >> (64 - count));
  position += count;
  return value;
}

function readUsedBytes(): u32 {
  let used: u32 = 0;
  const rows = read(16);
  for (let row: u32 = 0; row < 16; row++) {
    const columns = rows & (0x8000 >> row) ? read(16) : 0;
    for (let column: u32 = 0; column < 16; column++) {
      if (columns & (0x8000 >> column)) store<u8>(RECENT + used++, 16 * row + column);
    }
  }
  return used;
}

function readSelectors(selectors: usize, count: u32, tables: u32): bool {
  // The tables, most recently used first, four bits each.
  let order: u32 = 0x543210;
  for (let index: u32 = 0; index < count; index++) {
    let shift: u32 = 0;
    while (read(1)) {
      shift += 4;
      if (shift == 4 * tables) return false;
    }
    const table = (order >> shift) & 15;
    order = (order & (~15 << shift)) | ((order & ~(~0 << shift)) << 4) | table;
    store<u8>(selectors + index, table);
  }
  return true;
}

function readTable(table: usize, symbols: u32): bool {
  let bits = read(5);
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    while (read(1)) bits += read(1) ? -1 : 1;
    if (bits < 1 || bits > MAX_CODE_BITS) return false;
    store<u8>(CODE_BITS + symbol, bits);
  }
  memory.fill(table, 0, LIMITS);
  let code: u32 = 0;
  let rank: u32 = 0;
  for (let length: u32 = 1; length <= MAX_CODE_BITS; length++) {
    store<u32>(table + BASES + 4 * length, code - rank);
    for (let symbol: u32 = 0; symbol < symbols; symbol++) {
      if (<u32>load<u8>(CODE_BITS + symbol) != length) continue;
      if (code >> length) return false;
      if (length <= QUICK_BITS) {
        const spare = QUICK_BITS - length;
        for (let prefix = code << spare; prefix < (code + 1) << spare; prefix++) {
          store<u16>(table + 2 * prefix, (symbol << 5) | length);
        }
      }
      store<u16>(table + SORTED + 2 * rank++, symbol);
      code++;
    }
    store<u32>(table + LIMITS + 4 * length, code);
    code <<= 1;
  }
  return true;
}

/** `symbol << 5 | bits` for a code longer than QUICK_BITS, or 0 if there is none. */
function longCode(table: usize, bits: u64): u32 {
  for (let length = QUICK_BITS + 1; length <= MAX_CODE_BITS; length++) {
    const code = <u32>(bits >> (64 - length));
    if (code >= load<u32>(table + LIMITS + 4 * length)) continue;
    return (
      ((<u32>load<u16>(table + SORTED + 2 * (code - load<u32>(table + BASES + 4 * length)))) << 5) | length
    );
  }
  return 0;
}

function readColumn(selectors: usize, groups: u32, endSymbol: u32, column: usize): u32 {
  const words = input;
  let bit = position;
  let length: u32 = 0;
  // Nearly all ranks are below 16, and those bytes stay in a register.
  let front = v128.load(RECENT);
  let runDigit: u32 = 0;
  for (let group: u32 = 0; group < groups && bit <= inputEnd; group++) {
    const table = TABLES + TABLE_BYTES * load<u8>(selectors + group);
    for (let left = GROUP_SYMBOLS; left > 0; left--) {
      const bits = bitsAt(words, bit);
      let entry = <u32>load<u16>(table + 2 * <usize>(bits >> (64 - QUICK_BITS)));
      if (entry == 0) entry = longCode(table, bits);
      if (entry == 0) return 0;
      bit += entry & 31;
      const symbol = entry >> 5;
      if (symbol == endSymbol) return bit == inputEnd ? length : 0;
      // Symbols 0 and 1 are the digits 1 and 2 of a run of the front byte. Taking a run for rank 0 with a
      // count, and another rank for a count of one, leaves no branch to mispredict.
      const isRun = symbol < 2;
      const rank = select<u32>(0, symbol - 1, isRun);
      const count = select<u32>((symbol + 1) << runDigit, 1, isRun);
      runDigit = select<u32>(runDigit + 1, 0, isRun);
      if (rank < 16) {
        front = i8x16.swizzle(front, v128.load(TO_FRONT + 16 * rank));
      } else {
        v128.store(RECENT, front);
        const byte = v128.load8_splat(RECENT + rank);
        for (let at = rank; at >= 16; at -= 16) v128.store(RECENT + at - 15, v128.load(RECENT + at - 16));
        front = i8x16.shuffle(byte, front, 0, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
      }
      if (length + count > MAX_BLOCK) return 0;
      const counter = BYTE_COUNTS + 4 * <usize>i8x16.extract_lane_u(front, 0);
      store<u32>(counter, load<u32>(counter) + count);
      const run = i8x16.swizzle(front, i8x16.splat(0));
      v128.store(column + length, run);
      for (let at: u32 = 16; at < count; at += 16) v128.store(column + length + at, run);
      length += count;
    }
  }
  return 0;
}

/** Decodes the bits from `start` to `end`, which it overwrites. Returns the column's length, or 0 if they are no block. */
export function decodeSymbols(bytes: usize, start: u32, end: u32, selectors: usize, column: usize): u32 {
  input = bytes;
  position = start;
  inputEnd = end;
  swapWords((end + 7) >> 3);
  const used = readUsedBytes();
  const tables = read(3);
  const groups = read(15);
  if (used == 0 || tables < 2 || tables > <u32>MAX_TABLES || !readSelectors(selectors, groups, tables))
    return 0;
  for (let table: u32 = 0; table < tables; table++)
    if (!readTable(TABLES + TABLE_BYTES * table, used + 2)) return 0;
  for (let rank = 0; rank < 16; rank++) {
    for (let lane = 0; lane < 16; lane++)
      store<u8>(TO_FRONT + 16 * rank + lane, lane == 0 ? rank : lane - i32(lane <= rank));
  }
  memory.fill(BYTE_COUNTS, 0, 4 * 256);
  return readColumn(selectors, groups, used + 1, column);
}
