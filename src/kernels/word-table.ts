import { wasm } from './compiled/words.ts';
import { Growable } from './growable.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

type Kernels = Record<'intern' | 'wordCount' | 'spell', (...args: number[]) => number>;

export const LINE_BREAK = 0;
export const ABSENT = 0xffffffff;

/** One of `count` parts into which words fall by their hash. `count` is a power of two. */
export interface Shard {
  index: number;
  count: number;
}

const WHOLE: Shard = { index: 0, count: 1 };
const SPACE = 0x20;
const SLOT_LENGTH = 4;
/** Text goes to the kernel in pieces, so that the room needed for new words is small and known. */
const PIECE_BYTES = 2 ** 15;

/** Numbers the words of UTF-8 text, split at ASCII white space, from 1 in order of first appearance. */
export class WordTable {
  /** Ids in use, `LINE_BREAK` included. */
  size = 1;
  readonly #heap: Heap;
  readonly #kernels: Kernels;
  readonly #pool: Growable<'u8'>;
  readonly #starts: Growable<'u32'>;
  readonly #piece: Growable<'u8'>;
  readonly #ids: Growable<'u32'>;
  #slots: Block<'u32'>;

  constructor(heap: Heap, expected = { words: 0, bytes: 0 }) {
    this.#heap = heap;
    this.#kernels = instantiate(wasm, heap);
    this.#pool = new Growable(heap, 'u8');
    this.#starts = new Growable(heap, 'u32');
    this.#piece = new Growable(heap, 'u8');
    this.#ids = new Growable(heap, 'u32');
    this.#pool.ensure(expected.bytes + 2 * PIECE_BYTES);
    this.#starts.ensure(expected.words + PIECE_BYTES);
    this.#slots = this.#slotsFor(expected.words + PIECE_BYTES);
  }

  /** Adds the words of `text` that fall in `shard`. Yields their ids a piece at a time, in one reused block. */
  *add(text: Uint8Array, shard: Shard = WHOLE): Generator<Block<'u32'>> {
    for (const piece of pieces(text)) {
      const mostWords = this.size + Math.min(PIECE_BYTES, piece.length) / 2 + 2;
      this.#pool.ensure(this.#poolBytes() + piece.length + 1);
      this.#starts.ensure(Math.ceil(mostWords));
      if (mostWords > 0.75 * (this.#slots.length / SLOT_LENGTH)) this.#rehash(mostWords);
      yield this.#intern(piece, true, shard);
    }
  }

  /** Like `add`, but a new word is `ABSENT`. */
  *find(text: Uint8Array): Generator<Block<'u32'>> {
    for (const piece of pieces(text)) yield this.#intern(piece, false, WHOLE);
  }

  /** The words from id `first` on, each followed by a space: a view, valid until the heap changes. */
  words(first = 1): Uint8Array {
    return this.#pool.block.view().subarray(this.#starts.block.view()[first], this.#poolBytes());
  }

  /** The words of `ids` as text, each followed by a space or a line break. */
  spell(ids: Block<'u32'>): Uint8Array {
    const starts = this.#starts.block.view();
    let room = 0;
    for (const id of ids.view()) room += starts[id + 1] - starts[id] || 1;
    return this.#heap.scoped(() => {
      const text = this.#heap.reserve('u8', room);
      const table = [this.#pool.block.address, this.#starts.block.address];
      return text.view().slice(0, this.#kernels.spell(ids.address, ids.length, ...table, text.address));
    });
  }

  #poolBytes(): number {
    return this.#starts.block.view()[this.size];
  }

  #slotsFor(words: number): Block<'u32'> {
    return this.#heap.zeros('u32', SLOT_LENGTH * 2 ** Math.ceil(Math.log2(words / 0.75)));
  }

  #rehash(words: number): void {
    const known = this.words().slice();
    this.#slots = this.#slotsFor(words);
    this.size = 1;
    for (const piece of pieces(known)) this.#intern(piece, true, WHOLE);
  }

  #intern(piece: Uint8Array, mayAdd: boolean, shard: Shard): Block<'u32'> {
    const ids = this.#ids.ensure(PIECE_BYTES + 2);
    const text = this.#piece.ensure(piece.length + 1);
    const view = text.view();
    view.set(piece);
    view[piece.length] = SPACE;
    const length = this.#kernels.intern(
      text.address,
      piece.length,
      ids.address,
      this.#slots.address,
      this.#slots.length / SLOT_LENGTH - 1,
      this.#pool.block.address,
      this.#starts.block.address,
      this.size,
      Number(mayAdd),
      shard.index,
      shard.count - 1,
    );
    this.size = this.#kernels.wordCount();
    return ids.slice(0, length);
  }
}

function* pieces(text: Uint8Array): Generator<Uint8Array> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = Math.min(text.length, start + PIECE_BYTES);
    while (end < text.length && text[end] > SPACE) end++;
    yield text.subarray(start, end);
  }
}
