const POLYNOMIAL: u32 = 0x04c11db7;
/** Table k has the remainder of each byte followed by k zero bytes, so that eight bytes take one step. */
const REMAINDERS = memory.data(8 * 4 * 256, 16);

/** Four equal bytes are followed by the count of further ones. Returns the length of the output. */
export function expandRuns(text: usize, length: u32, output: usize): u32 {
  const end = text + length;
  let from = text;
  let to = output;
  while (from < end) {
    const bytes = v128.load(from);
    v128.store(to, bytes);
    const pairs = i8x16.bitmask(i8x16.eq(bytes, v128.load(from, 1)));
    const runs = pairs & (pairs >> 1) & (pairs >> 2);
    const runEnd = <usize>ctz(runs) + 4;
    if (runs == 0 || from + runEnd >= end) {
      // A run that starts in the last two lanes does not show yet.
      from += 14;
      to += 14;
      continue;
    }
    const count = runEnd + load<u8>(from + runEnd);
    const run = v128.load8_splat(from + runEnd - 1);
    for (let at = runEnd - 4; at < count; at += 16) v128.store(to + at, run);
    from += runEnd + 1;
    to += count;
  }
  return <u32>(to - output - (from - end));
}

function remainder(table: u32, byte: u32): u32 {
  return load<u32>(REMAINDERS + 1024 * table + 4 * (byte & 255));
}

function fillRemainders(): void {
  for (let byte: u32 = 0; byte < 256; byte++) {
    let value = byte << 24;
    for (let table = 0; table < 8; table++) {
      for (let bit = 0; bit < 8; bit++) value = (value << 1) ^ (value >> 31 ? POLYNOMIAL : 0);
      store<u32>(REMAINDERS + 1024 * table + 4 * byte, value);
    }
  }
}

/** CRC-32 with the most significant bit first, as bzip2 has it. */
export function checksum(bytes: usize, length: u32): u32 {
  if (remainder(0, 1) == 0) fillRemainders();
  const end = bytes + length;
  let crc: u32 = ~0;
  let at = bytes;
  for (; at + 8 <= end; at += 8) {
    const late =
      remainder(3, load<u8>(at, 4)) ^
      remainder(2, load<u8>(at, 5)) ^
      remainder(1, load<u8>(at, 6)) ^
      remainder(0, load<u8>(at, 7));
    const first = remainder(7, (crc >> 24) ^ load<u8>(at)) ^ remainder(6, (crc >> 16) ^ load<u8>(at, 1));
    crc = late ^ first ^ remainder(5, (crc >> 8) ^ load<u8>(at, 2)) ^ remainder(4, crc ^ load<u8>(at, 3));
  }
  for (; at < end; at++) crc = (crc << 8) ^ remainder(0, (crc >> 24) ^ load<u8>(at));
  return ~crc;
}
