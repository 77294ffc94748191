// Unsigned LEB128. Nearly all values take one byte or two, and those paths have no branch to mispredict.

/** Writes `value` at `at`, perhaps touching one byte more, and returns the address after it. */
export function writeVarint(at: usize, value: u64): usize {
  if (value < 0x4000) {
    const small = u32(value);
    const isLong = u32(small > 0x7f);
    store<u16>(at, (small & 0x7f) | (isLong << 7) | ((small >> 7) << 8));
    return at + 1 + isLong;
  }
  for (; value > 0x7f; value >>= 7) store<u8>(at++, u8(value) | 0x80);
  store<u8>(at, u8(value));
  return at + 1;
}

export function readVarint(at: usize): u64 {
  const pair = u32(load<u16>(at));
  if ((pair & 0x8080) != 0x8080) return (pair & 0x7f) | ((pair >> 1) & 0x3f80 & -((pair >> 7) & 1));
  let value: u64 = 0;
  let shift: u64 = 0;
  do {
    value |= u64(load<u8>(at) & 0x7f) << shift;
    shift += 7;
  } while (load<u8>(at++) > 0x7f);
  return value;
}

/** The address after the value at `at`. */
export function skipVarint(at: usize): usize {
  const pair = u32(load<u16>(at));
  if ((pair & 0x8080) != 0x8080) return at + 1 + ((pair >> 7) & 1);
  while (load<u8>(at) > 0x7f) at++;
  return at + 1;
}
