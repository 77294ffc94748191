import { type ArrayReader, type Arrays, under } from '../base/named-arrays.ts';

/** Words as UTF-8, end to end. Word `i` lies between `offsets[i]` and `offsets[i + 1]`. */
export interface PackedWords {
  bytes: Uint8Array;
  offsets: Uint32Array;
  /** A stored hash index of these words; made on demand when absent. */
  index?: Uint32Array;
}

/** The same as one string, in which word `i` lies between `starts[i]` and `starts[i + 1]`. */
export interface Letters {
  text: string;
  starts: Uint32Array;
}

export type Words = readonly string[] | PackedWords;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
let scratch = new Uint8Array(256);

/** Returns where the word ends. A call to the encoder costs more than a short word does by hand. */
function encodeInto(word: string, target: Uint8Array, start: number): number {
  let at = start;
  for (let index = 0; index < word.length; index++) {
    const unit = word.charCodeAt(index);
    if (unit >= 0x800) return start + encoder.encodeInto(word, target.subarray(start)).written;
    if (unit >= 0x80) target[at++] = 0xc0 | (unit >> 6);
    target[at++] = unit >= 0x80 ? 0x80 | (unit & 0x3f) : unit;
  }
  return at;
}

function pack(words: readonly string[]): PackedWords {
  const bytes = new Uint8Array(3 * words.reduce((length, word) => length + word.length, 0));
  const offsets = new Uint32Array(words.length + 1);
  for (const [row, word] of words.entries()) {
    offsets[row + 1] = encodeInto(word, bytes, offsets[row]);
  }
  return { bytes: bytes.slice(0, offsets[words.length]), offsets };
}

/** FNV-1a, with its high half folded into the low. Stored indexes depend on it. */
function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash ^ (hash >>> 16);
}

/** A vocabulary that makes no string until one is asked for. */
export class WordList implements PackedWords {
  readonly bytes: Uint8Array;
  readonly offsets: Uint32Array;
  readonly length: number;
  #index?: Uint32Array;
  #letters?: Letters;

  private constructor({ bytes, offsets, index }: PackedWords) {
    this.length = offsets.length - 1;
    this.bytes = bytes.subarray(0, offsets[this.length]);
    this.offsets = offsets;
    this.#index = index;
  }

  static from(words: Words): WordList {
    return words instanceof WordList ? words : new WordList('bytes' in words ? words : pack(words));
  }

  /** Open addressing with linear probing; a slot holds a row plus one. A repeated word keeps its first row. */
  get index(): Uint32Array {
    if (this.#index) return this.#index;
    const { bytes, offsets, length } = this;
    const slots = new Uint32Array(2 ** Math.ceil(Math.log2(length * 1.5 + 1)));
    for (let row = 0; row < length; row++) {
      slots[this.#slotOf(slots, bytes, offsets[row], offsets[row + 1])] ||= row + 1;
    }
    this.#index = slots;
    return slots;
  }

  get letters(): Letters {
    if (this.#letters) return this.#letters;
    const { bytes, offsets, length } = this;
    const starts = new Uint32Array(length + 1);
    for (let row = 0, units = 0; row < length; starts[++row] = units) {
      for (let at = offsets[row]; at < offsets[row + 1]; at++) {
        if ((bytes[at] & 0xc0) !== 0x80) units += bytes[at] >= 0xf0 ? 2 : 1;
      }
    }
    this.#letters = { text: decoder.decode(bytes), starts };
    return this.#letters;
  }

  at(row: number): string {
    return decoder.decode(this.bytesAt(row));
  }

  bytesAt(row: number): Uint8Array {
    return this.bytes.subarray(this.offsets[row], this.offsets[row + 1]);
  }

  /** The row of a word spelt exactly so, or -1. */
  indexOf(word: string): number {
    if (3 * word.length > scratch.length) scratch = new Uint8Array(3 * word.length);
    return this.#find(scratch, 0, encodeInto(word, scratch, 0));
  }

  /** The same for a word that opens with the character of this code, below 128, and goes on with `rest`. */
  indexOfPrefixed(code: number, rest: string): number {
    if (3 * rest.length >= scratch.length) scratch = new Uint8Array(3 * rest.length + 1);
    scratch[0] = code;
    return this.#find(scratch, 0, encodeInto(rest, scratch, 1));
  }

  /** The row of the word that is on `row` of another list, or -1. */
  indexOfRow({ bytes, offsets }: WordList, row: number): number {
    return this.#find(bytes, offsets[row], offsets[row + 1]);
  }

  select(rows: readonly number[]): WordList {
    const { offsets: old } = this;
    const bytes = new Uint8Array(rows.reduce((length, row) => length + old[row + 1] - old[row], 0));
    const offsets = new Uint32Array(rows.length + 1);
    for (let index = 0, next = 0; index < rows.length; offsets[++index] = next) {
      for (let at = old[rows[index]]; at < old[rows[index] + 1]; at++) bytes[next++] = this.bytes[at];
    }
    return new WordList({ bytes, offsets });
  }

  *[Symbol.iterator](): Iterator<string> {
    for (let row = 0; row < this.length; row++) yield this.at(row);
  }

  #find(word: Uint8Array, start: number, end: number): number {
    return this.index[this.#slotOf(this.index, word, start, end)] - 1;
  }

  #begins(row: number, word: Uint8Array, start: number, end: number): boolean {
    for (let at = start, own = this.offsets[row]; at < end; at++, own++) {
      if (word[at] !== this.bytes[own]) return false;
    }
    return true;
  }

  /** The slot that holds a word, or the empty one where it would go. */
  #slotOf(slots: Uint32Array, word: Uint8Array, start: number, end: number): number {
    const mask = slots.length - 1;
    let slot = hashBytes(word, start, end) & mask;
    for (let probes = 0; slots[slot] !== 0 && probes < mask; probes++, slot = (slot + 1) & mask) {
      const row = slots[slot] - 1;
      const isAsLong = this.offsets[row + 1] - this.offsets[row] === end - start;
      if (isAsLong && this.#begins(row, word, start, end)) break;
    }
    return slot;
  }
}

export function storeWords(name: string, words: Words): Arrays {
  const { bytes, offsets, index } = WordList.from(words);
  return under(name, { bytes, offsets, index });
}

export const readWords = (name: string, read: ArrayReader): WordList =>
  WordList.from({
    bytes: read(`${name}/bytes`, 'u8'),
    offsets: read(`${name}/offsets`, 'u32'),
    index: read(`${name}/index`, 'u32'),
  });
