// A hash table from byte strings to ids. A 16-byte slot holds a word's first eight bytes, its length and its
// id, so a short word is found in one cache line. The pool holds every word, each followed by a space.

const SPACE: u8 = 0x20;
const NEWLINE: u8 = 0x0a;
const LINE_BREAK: u32 = 0;
const ABSENT: u32 = 0xffffffff;
const MULTIPLIER: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

let count: u32 = 0;

/** How many ids were in use when `intern` last returned. */
export function wordCount(): u32 {
  return count;
}

function firstBytes(at: usize, length: u32): u64 {
  return load<u64>(at) & (u64(-1) >> (64 - 8 * min<u32>(length, 8)));
}

function wordLength(at: usize): u32 {
  let length: u32 = 0;
  while (true) {
    const blanks = i8x16.bitmask(i8x16.le_u(v128.load(at + length), i8x16.splat(SPACE)));
    if (blanks) return length + ctz(blanks);
    length += 16;
  }
}

function hashOf(at: usize, length: u32, prefix: u64): u64 {
  let hash = prefix * MULTIPLIER;
  for (let done: u32 = 8; done < length; done += 8) {
    hash = (rotr<u64>(hash, 29) ^ inline.always(firstBytes(at + done, length - done))) * MULTIPLIER;
  }
  return (hash ^ (hash >> 32)) * MULTIPLIER;
}

function haveSameTail(left: usize, right: usize, length: u32): bool {
  for (let done: u32 = 8; done < length; done += 8) {
    const rest = length - done;
    if (inline.always(firstBytes(left + done, rest)) != inline.always(firstBytes(right + done, rest)))
      return false;
  }
  return true;
}

/**
 * Writes the id of each word and line break of a text that is followed by white space, and returns how many
 * it wrote. Words outside the shard, and new words unless `mayAdd`, are ABSENT.
 */
export function intern(
  text: usize,
  textLength: u32,
  ids: usize,
  slots: usize,
  slotMask: u32,
  pool: usize,
  starts: usize,
  knownCount: u32,
  mayAdd: bool,
  shard: u32,
  shardMask: u32,
): u32 {
  count = knownCount;
  const end = text + textLength;
  let out = ids;
  for (let at = text; at < end; ) {
    const length = inline.always(wordLength(at));
    if (length == 0) {
      store<u32>(out, LINE_BREAK);
      out += load<u8>(at++) == NEWLINE ? 4 : 0;
      continue;
    }
    const prefix = inline.always(firstBytes(at, length));
    const hash = inline.always(hashOf(at, length, prefix));
    let id = ABSENT;
    for (let index = u32(hash >> 36); (u32(hash >> 16) & shardMask) == shard; index++) {
      const slot = slots + ((index & slotMask) << 4);
      if (load<u64>(slot) == prefix && load<u32>(slot, 8) == length) {
        const found = load<u32>(slot, 12);
        if (length > 8 && !inline.always(haveSameTail(at, pool + load<u32>(starts + (found << 2)), length)))
          continue;
        id = found;
        break;
      }
      if (load<u32>(slot, 8) != 0) continue;
      if (mayAdd) {
        id = count++;
        const start = load<u32>(starts + (id << 2));
        for (let done: u32 = 0; done < length; done += 16)
          v128.store(pool + start + done, v128.load(at + done));
        store<u8>(pool + start + length, SPACE);
        store<u32>(starts + (id << 2), start + length + 1, 4);
        store<u64>(slot, prefix);
        store<u32>(slot, length, 8);
        store<u32>(slot, id, 12);
      }
      break;
    }
    store<u32>(out, id);
    out += 4;
    at += length;
    at += u32(load<u8>(at) == SPACE);
  }
  return u32(out - ids) >> 2;
}
