// A checksum is the low 32 bits of XXH64.
import { wasm } from './compiled/checksum.ts';
import { Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

interface Kernels {
  checksum(address: number, length: number, seed: number): number;
  sumBlocks(address: number, length: number, blockBytes: number, seed: number, checksums: number): void;
}

/** A stored checksum covers this much: little enough that one row of a table can be read alone. */
export const BLOCK_BYTES = 4096;
/** So many blocks stay in the second-level cache while they are read, summed and passed on. */
export const WINDOW_BYTES = 64 * BLOCK_BYTES;

export const blocksIn = (bytes: number): number => Math.ceil(bytes / BLOCK_BYTES);

function start() {
  const heap = new Heap();
  const [window, checksums] = [heap.reserve('u8', WINDOW_BYTES), heap.reserve('u32', blocksIn(WINDOW_BYTES))];
  return { heap, window, checksums, kernels: instantiate<Kernels>(wasm, heap) };
}

let started: ReturnType<typeof start> | undefined;

function summer(): ReturnType<typeof start> {
  started ??= start();
  return started;
}

export function checksumOf(bytes: Uint8Array): number {
  const { heap, kernels } = summer();
  return heap.scoped(() => kernels.checksum(heap.copy(bytes).address, bytes.length, 0) >>> 0);
}

/**
 * Has `fill` put up to `WINDOW_BYTES` in place, and sums each block of them, seeded by its number from `first` on.
 * Both arrays are valid until the thread's next checksum.
 */
export function sumWindow(length: number, first: number, fill: (bytes: Uint8Array) => void) {
  const { window, checksums, kernels } = summer();
  const bytes = window.slice(0, length).view();
  fill(bytes);
  kernels.sumBlocks(window.address, length, BLOCK_BYTES, first, checksums.address);
  return { bytes, checksums: checksums.slice(0, blocksIn(length)).view() };
}

/** The checksum of each block, seeded by its number from `first` on. */
export function blockChecksums(bytes: Uint8Array, first = 0): Uint32Array {
  const all = new Uint32Array(blocksIn(bytes.length));
  for (let at = 0; at < bytes.length; at += WINDOW_BYTES) {
    const [part, block] = [bytes.subarray(at, at + WINDOW_BYTES), at / BLOCK_BYTES];
    all.set(sumWindow(part.length, first + block, (window) => window.set(part)).checksums, block);
  }
  return all;
}
