import { wasm } from './compiled/checksum.ts';
import { Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

interface Kernels {
  checksum(address: number, length: number, seed: number): number;
}

function summer(): (bytes: Uint8Array, seed: number) => number {
  const heap = new Heap();
  const { checksum } = instantiate<Kernels>(wasm, heap);
  let room = heap.scoped(() => heap.reserve('u8', 0).view());
  return (bytes, seed) => {
    if (room.length < bytes.length) room = heap.scoped(() => heap.reserve('u8', bytes.length).view());
    room.set(bytes);
    return checksum(room.byteOffset, bytes.length, seed) >>> 0;
  };
}

let sum: ReturnType<typeof summer> | undefined;

/** The low 32 bits of XXH64. The thread keeps room for the longest input, so give a long one in blocks. */
export function checksumOf(bytes: Uint8Array, seed = 0): number {
  sum ??= summer();
  return sum(bytes, seed);
}
