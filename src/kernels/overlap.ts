import { wasm } from './compiled/overlap.ts';
import { Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

interface Exports {
  nearest(...parameters: number[]): number;
}

/** Instances are stored so many to a block, feature by feature. */
export const BLOCK = 16;
/** The kernel may touch so many instances past the last. */
const SLACK = 4 * BLOCK;
const INSTANCE_BITS = 24;

export const codePlace = (instance: number, feature: number, features: number): number =>
  (instance - (instance % BLOCK)) * features + feature * BLOCK + (instance % BLOCK);

/** Exact nearest neighbours among rows of one-byte codes. A distance is the weight of the codes that differ. */
export class OverlapSearch {
  /** To be written before a search. */
  readonly query: Uint8Array;
  readonly weights: Uint8Array;
  readonly #found: Uint32Array;
  readonly #search: (first: number, count: number, skipped: number) => number;
  #first = 0;

  /** `codes` are laid out by `codePlace`. */
  constructor(codes: Uint8Array, features: number, k: number) {
    const heap = new Heap();
    const { nearest } = instantiate<Exports>(wasm, heap);
    const blocks = heap.reserve('u8', codes.length + SLACK * features);
    blocks.view().set(codes);
    const [query, weights] = [heap.reserve('u8', features), heap.reserve('u8', features)];
    const distances = heap.reserve('u8', Math.ceil(codes.length / features) + SLACK).address;
    const found = heap.reserve('u32', k);
    [this.query, this.weights, this.#found] = [query.view(), weights.view(), found.view()];
    this.#search = (first, count, skipped) =>
      nearest(
        found.address,
        k,
        blocks.address + first * features,
        count,
        features,
        query.address,
        weights.address,
        distances,
        skipped,
      );
  }

  /** Searches `count` instances from `first`, the start of a block. Returns how many it found. */
  search(first: number, count: number, skipped = -1): number {
    this.#first = first;
    return this.#search(first, count, skipped - first);
  }

  /** The nearest comes first, and of equally near ones the earliest. */
  instance(rank: number): number {
    return this.#first + (this.#found[rank] & (2 ** INSTANCE_BITS - 1));
  }

  /** At most 255. */
  distance(rank: number): number {
    return this.#found[rank] >>> INSTANCE_BITS;
  }
}
