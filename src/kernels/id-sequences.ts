import { wasm } from './compiled/words.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

type Kernels = Record<'expand' | 'renumber' | 'packIds' | 'unpackIds', (...args: number[]) => number>;
type Ids = Block<'u32'>;

const MAX_VARINT_BYTES = 5;

/** Kernels over sequences of word ids, in which 0 is a line break. */
export class IdSequences {
  readonly #kernels: Kernels;

  constructor(private readonly heap: Heap) {
    this.#kernels = instantiate(wasm, heap);
  }

  /** Writes `lists[starts[id]..starts[id + 1]]` for each id to `target`, and returns the length written. */
  expand(ids: Ids, starts: Ids, lists: Ids, target: Ids): number {
    return this.#kernels.expand(ids.address, ids.length, starts.address, lists.address, target.address);
  }

  /** Renumbers ids below `limit` in place by first appearance; the results are indexed by new id. */
  renumber(ids: Ids, limit: number): { oldIds: Ids; frequencies: Ids } {
    const most = Math.min(limit, ids.length + 1);
    const newIds = this.heap.zeros('u32', limit);
    const oldIds = this.heap.reserve('u32', most);
    const frequencies = this.heap.zeros('u32', most);
    const addresses = [newIds.address, oldIds.address, frequencies.address];
    const count = this.#kernels.renumber(ids.address, ids.length, ...addresses);
    return { oldIds: oldIds.slice(0, count), frequencies: frequencies.slice(0, count) };
  }

  /** As varints, among which a zero byte is always a line break. */
  pack(ids: Ids): Uint8Array {
    return this.heap.scoped(() => {
      const packed = this.heap.reserve('u8', ids.length * MAX_VARINT_BYTES);
      return packed.view().slice(0, this.#kernels.packIds(ids.address, ids.length, packed.address));
    });
  }

  /** Fills `target` with packed ids, each translated through `table`. */
  unpack(packed: Uint8Array, table: Uint32Array, target: Ids): void {
    this.heap.scoped(() => {
      const [source, translation] = [this.heap.copy(packed), this.heap.copy(table)];
      this.#kernels.unpackIds(source.address, target.length, translation.address, target.address);
    });
  }
}
