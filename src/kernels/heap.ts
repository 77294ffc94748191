import {
  ARRAY_TYPES,
  type ArrayOf,
  type ArrayType,
  padded,
  type TypedArray,
  typeOf,
} from '../base/arrays.ts';
import { HalvecError } from '../base/errors.ts';

const PAGE_BYTES = 2 ** 16;
const MAX_PAGES = 2 ** 16;
/** Kernels may read or write one vector past the end of a block. */
const SLACK_BYTES = 16;

/** An array in a kernel's memory. A block stays valid when the memory grows; a view of it does not. */
export class Block<T extends ArrayType> {
  constructor(
    private readonly memory: WebAssembly.Memory,
    readonly type: T,
    readonly address: number,
    readonly length: number,
  ) {}

  view(): ArrayOf<T> {
    return new ARRAY_TYPES[this.type](this.memory.buffer, this.address, this.length) as ArrayOf<T>;
  }

  slice(start: number, end: number = this.length): Block<T> {
    const address = this.address + start * ARRAY_TYPES[this.type].BYTES_PER_ELEMENT;
    return new Block(this.memory, this.type, address, end - start);
  }
}

type TypeOf<A> = { [T in ArrayType]: A extends ArrayOf<T> ? T : never }[ArrayType];

/** The memory of a kernel module, handed out like a stack. */
export class Heap {
  /** The first page holds the module's constants. */
  #top = PAGE_BYTES;

  constructor(readonly memory: WebAssembly.Memory = new WebAssembly.Memory({ initial: 1 })) {}

  get usedBytes(): number {
    return this.#top;
  }

  /** A block with whatever the memory held before: pages that are never written cost no memory. */
  reserve<T extends ArrayType>(type: T, length: number): Block<T> {
    const end = padded(this.#top + length * ARRAY_TYPES[type].BYTES_PER_ELEMENT + SLACK_BYTES);
    const pages = Math.ceil(end / PAGE_BYTES);
    if (pages > MAX_PAGES) {
      throw new HalvecError(
        'this needs more than the 4 GiB that one thread can address. Use a smaller input.',
      );
    }
    const present = this.memory.buffer.byteLength / PAGE_BYTES;
    // Growing is slow and untouched pages are free, so grow in large steps.
    if (pages > present) this.memory.grow(Math.min(MAX_PAGES, Math.max(pages, present * 2)) - present);
    const block = new Block(this.memory, type, this.#top, length);
    this.#top = end;
    return block;
  }

  zeros<T extends ArrayType>(type: T, length: number): Block<T> {
    const block = this.reserve(type, length);
    block.view().fill(0);
    return block;
  }

  /** A copy of an array that lies outside this heap. */
  copy<A extends TypedArray>(array: A): Block<TypeOf<A>> {
    const block = this.reserve(typeOf(array), array.length);
    block.view().set(array);
    return block as Block<TypeOf<A>>;
  }

  /** Returns the function that frees every block made after this call. */
  mark(): () => void {
    const top = this.#top;
    return () => {
      this.#top = top;
    };
  }

  /** Runs `work`, then frees the blocks that it made. */
  scoped<Result>(work: () => Result): Result {
    const release = this.mark();
    try {
      return work();
    } finally {
      release();
    }
  }
}
