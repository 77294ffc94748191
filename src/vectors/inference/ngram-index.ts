// The character n-grams of words: their beginnings, their endings, and the runs inside. Accents and case rarely change
// a stem, so only endings are read with them.
import type { Heap } from '../../kernels/heap.ts';
import type { SparseRows } from '../../kernels/projection.ts';
import { scramble } from '../../kernels/random.ts';
import { bare } from '../../text/accents.ts';
import { MAX_LETTERS } from '../spelling.ts';
import type { Letters } from '../word-list.ts';

const SHORTEST_BEGINNING = 2;
const LONGEST_BEGINNING = 6;
const LONGEST_ENDING = 5;
const RUN = 4;
const MOST_A_WORD = LONGEST_BEGINNING + LONGEST_ENDING + MAX_LETTERS;
/** A column is a 16-bit number. */
export const MAX_NGRAMS = 2 ** 16;
/** A hash starts from its kind. */
const [BEGINNING, ENDING, INSIDE] = [1, 2, 3].map(scramble);
const [EMPTY, SEEN_ONCE] = [0, -1];

const extend = (hash: number, unit: number): number => Math.imul((hash ^ (hash >>> 15)) + unit, 0x9e3779b1);

/** A scrambled key for a stretch of text without its case and accents. */
export function beginningKey(text: string, start: number, end: number): number {
  let hash = BEGINNING;
  for (let at = start; at < end; at++) hash = extend(hash, bare(text.charCodeAt(at)));
  return scramble(hash);
}

const letters = new Uint16Array(MAX_LETTERS);
const hashes = new Int32Array(MOST_A_WORD);

/** Writes a word's n-grams to `hashes`, and returns their number. */
function hashNgrams(text: string, start: number, end: number): number {
  const length = Math.min(MAX_LETTERS, end - start);
  let count = 0;
  for (let at = 0; at < length; at++) letters[at] = bare(text.charCodeAt(start + at));
  for (let at = 0, hash = BEGINNING; at < Math.min(length, LONGEST_BEGINNING); at++) {
    hash = extend(hash, letters[at]);
    if (at + 1 >= SHORTEST_BEGINNING) hashes[count++] = hash;
  }
  for (let at = 1, hash = ENDING; at <= Math.min(length, LONGEST_ENDING); at++) {
    hashes[count++] = hash = extend(hash, text.charCodeAt(end - at));
  }
  for (let first = 0; first + RUN <= length; first++) {
    let hash = INSIDE;
    for (let at = first; at < first + RUN; at++) hash = extend(hash, letters[at]);
    hashes[count++] = hash;
  }
  return count;
}

/** No fewer than the n-grams of the words `from` to `to`. */
function roomFor({ starts }: Letters, from: number, to: number): number {
  const words = to - from;
  return Math.min(
    words * MOST_A_WORD,
    starts[to] - starts[from] + words * (LONGEST_BEGINNING + LONGEST_ENDING - RUN),
  );
}

/** Numbers the n-grams that two or more of the first `count` words have; earlier words go first. */
export class NgramIndex {
  size = 0;
  /** Open addressing. A slot is a hash, and then its column plus one or a mark. */
  readonly #slots: Int32Array;
  readonly #shift: number;

  constructor(words: Letters, count: number) {
    const bits = Math.ceil(Math.log2(1.1 * roomFor(words, 0, count) + 2));
    this.#slots = new Int32Array(2 << bits);
    this.#shift = 32 - bits;
    for (let word = 0; word < count; word++)
      this.#add(hashNgrams(words.text, words.starts[word], words.starts[word + 1]));
  }

  /** A row for each of the words `from` to `to`, of length 1 if all its n-grams have columns. */
  rowsOf(heap: Heap, words: Letters, from: number, to: number): SparseRows {
    const room = roomFor(words, from, to);
    const rows = {
      starts: heap.zeros('u32', to - from + 1),
      columns: heap.reserve('u16', room),
      values: heap.reserve('f32', room),
    };
    const [starts, columns, values] = [rows.starts.view(), rows.columns.view(), rows.values.view()];
    for (let word = from, row = 0; word < to; word++, row++) {
      const count = hashNgrams(words.text, words.starts[word], words.starts[word + 1]);
      starts[row + 1] = this.#write(count, columns, values, starts[row]);
    }
    return rows;
  }

  #add(count: number): void {
    const slots = this.#slots;
    for (let index = 0; index < count; index++) {
      const slot = this.#slotOf(hashes[index]);
      slots[slot] = hashes[index];
      if (slots[slot + 1] === EMPTY) slots[slot + 1] = SEEN_ONCE;
      else if (slots[slot + 1] === SEEN_ONCE && this.size < MAX_NGRAMS) slots[slot + 1] = ++this.size;
    }
  }

  #write(count: number, columns: Uint16Array, values: Float32Array, start: number): number {
    const value = 1 / Math.sqrt(count);
    let cell = start;
    for (let index = 0; index < count; index++) {
      const number = this.#slots[this.#slotOf(hashes[index]) + 1];
      if (number <= 0) continue;
      columns[cell] = number - 1;
      values[cell++] = value;
    }
    return cell;
  }

  #slotOf(hash: number): number {
    const slots = this.#slots;
    let slot = 2 * (hash >>> this.#shift);
    while (slots[slot + 1] !== EMPTY && slots[slot] !== hash) slot = (slot + 2) & (slots.length - 1);
    return slot;
  }
}
