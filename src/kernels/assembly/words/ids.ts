// Work on sequences of ids, in which 0 is a line break.
import { readVarint, skipVarint, writeVarint } from '../common/varint';

/** Replaces each id by its list, `lists[starts[id]..starts[id + 1]]`, and returns the new length. */
export function expand(ids: usize, length: u32, starts: usize, lists: usize, target: usize): u32 {
  let out = target;
  for (let index: u32 = 0; index < length; index++) {
    const entry = starts + (load<u32>(ids + (index << 2)) << 2);
    const list = lists + (load<u32>(entry) << 2);
    const bytes = (load<u32>(entry, 4) - load<u32>(entry)) << 2;
    v128.store(out, v128.load(list));
    if (bytes > 16) memory.copy(out, list, bytes);
    out += bytes;
  }
  return u32(out - target) >> 2;
}

/**
 * Renumbers ids in place by first appearance, which keeps frequent words' numbers small. Fills `oldIds` and
 * `frequencies` by new id, and returns how many ids are in use. `newIds` and `frequencies` start as zeros.
 */
export function renumber(ids: usize, length: u32, newIds: usize, oldIds: usize, frequencies: usize): u32 {
  let count: u32 = 1;
  store<u32>(oldIds, 0);
  for (let at = ids, end = ids + (length << 2); at < end; at += 4) {
    const id = load<u32>(at);
    let newId = load<u32>(newIds + (id << 2));
    if (newId == 0 && id != 0) {
      newId = count++;
      store<u32>(newIds + (id << 2), newId);
      store<u32>(oldIds + (newId << 2), id);
    }
    store<u32>(at, newId);
    store<u32>(frequencies + (newId << 2), load<u32>(frequencies + (newId << 2)) + 1);
  }
  return count;
}

export function packIds(ids: usize, length: u32, target: usize): u32 {
  let out = target;
  for (let index: u32 = 0; index < length; index++) {
    out = inline.always(writeVarint(out, load<u32>(ids + (index << 2))));
  }
  return u32(out - target);
}

/** Unpacks `length` ids, each translated through `table`. */
export function unpackIds(packed: usize, length: u32, table: usize, target: usize): void {
  for (let index: u32 = 0; index < length; index++) {
    store<u32>(target + (index << 2), load<u32>(table + (u32(inline.always(readVarint(packed))) << 2)));
    packed = inline.always(skipVarint(packed));
  }
}

/** Writes each word with a space after it, or a newline where a line break follows. Returns the bytes written. */
export function spell(ids: usize, length: u32, pool: usize, starts: usize, target: usize): u32 {
  let out = target;
  let previous: u32 = 0;
  for (let index: u32 = 0; index < length; index++) {
    const id = load<u32>(ids + (index << 2));
    const start = load<u32>(starts + (id << 2));
    const bytes = load<u32>(starts + (id << 2), 4) - start;
    for (let done: u32 = 0; done < bytes; done += 16) v128.store(out + done, v128.load(pool + start + done));
    out += bytes;
    if (id == 0) {
      if (previous == 0) out++;
      store<u8>(out - 1, 0x0a);
    }
    previous = id;
  }
  return u32(out - target);
}
