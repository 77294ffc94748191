import type { ArrayType } from '../base/arrays.ts';
import type { Block, Heap } from './heap.ts';

/** A block that moves to a larger place when it must. Never let it grow inside `Heap.scoped`. */
export class Growable<T extends ArrayType> {
  block: Block<T>;

  constructor(
    private readonly heap: Heap,
    type: T,
  ) {
    this.block = heap.zeros(type, 16);
  }

  /** The block, with room for `length` elements and its contents kept. */
  ensure(length: number): Block<T> {
    if (length > this.block.length) {
      const larger = this.heap.reserve(this.block.type, Math.max(length, 2 * this.block.length));
      larger.view().set(this.block.view());
      this.block = larger;
    }
    return this.block;
  }
}
