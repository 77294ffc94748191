// XXH64, which reads memory about as fast as it can be copied.

const PRIME_1: u64 = (u64(0x9e3779b1) << 32) | 0x85ebca87;
const PRIME_2: u64 = (u64(0xc2b2ae3d) << 32) | 0x27d4eb4f;
const PRIME_3: u64 = (u64(0x165667b1) << 32) | 0x9e3779f9;
const PRIME_4: u64 = (u64(0x85ebca77) << 32) | 0xc2b2ae63;
const PRIME_5: u64 = (u64(0x27d4eb2f) << 32) | 0x165667c5;

function round(lane: u64, input: u64): u64 {
  return rotl<u64>(lane + input * PRIME_2, 31) * PRIME_1;
}

function merge(hash: u64, lane: u64): u64 {
  return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
}

function hashStripes(at: usize, end: usize, seed: u64): u64 {
  let a = seed + PRIME_1 + PRIME_2;
  let b = seed + PRIME_2;
  let c = seed;
  let d = seed - PRIME_1;
  for (; at < end; at += 32) {
    a = inline.always(round(a, load<u64>(at)));
    b = inline.always(round(b, load<u64>(at, 8)));
    c = inline.always(round(c, load<u64>(at, 16)));
    d = inline.always(round(d, load<u64>(at, 24)));
  }
  const hash = rotl<u64>(a, 1) + rotl<u64>(b, 7) + rotl<u64>(c, 12) + rotl<u64>(d, 18);
  return merge(merge(merge(merge(hash, a), b), c), d);
}

/** The low 32 bits of the hash. */
export function checksum(start: usize, length: u32, seed: u32): u32 {
  const end = start + length;
  let at = end - (length & 31);
  let hash = (at > start ? hashStripes(start, at, seed) : PRIME_5 + seed) + length;
  for (; at + 8 <= end; at += 8) hash = rotl<u64>(hash ^ round(0, load<u64>(at)), 27) * PRIME_1 + PRIME_4;
  for (; at + 4 <= end; at += 4) hash = rotl<u64>(hash ^ (PRIME_1 * load<u32>(at)), 23) * PRIME_2 + PRIME_3;
  for (; at < end; at++) hash = rotl<u64>(hash ^ (PRIME_5 * load<u8>(at)), 11) * PRIME_1;
  hash = (hash ^ (hash >> 33)) * PRIME_2;
  hash = (hash ^ (hash >> 29)) * PRIME_3;
  return u32(hash ^ (hash >> 32));
}

/** Writes the checksum of each block, the last of which may be short. The seed counts up from block to block. */
export function sumBlocks(start: usize, length: u32, blockBytes: u32, seed: u32, checksums: usize): void {
  for (let done: u32 = 0; done < length; done += blockBytes, checksums += 4)
    store<u32>(checksums, checksum(start + done, min(blockBytes, length - done), seed++));
}
