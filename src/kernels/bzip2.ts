import { wasm } from './compiled/bzip2.ts';
import { Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

interface Exports {
  decodeSymbols(bytes: number, start: number, end: number, selectors: number, column: number): number;
  unsort(column: number, length: number, origin: number, rows: number, scratch: number): void;
  expandRuns(text: number, length: number, output: number): number;
  checksum(bytes: number, length: number): number;
}

const MAX_BLOCK = 900_000;
const MAX_SELECTORS = 2 ** 15;
const LANES = 16;
/** Five bytes can stand for a run of 259. */
const MAX_OUTPUT = (MAX_BLOCK / 5) * 259;
/** The end of the input is checked once for each group of 50 codes. */
const OVERRUN_BYTES = 256;

export interface BlockBits {
  bytes: Uint8Array;
  /** Where the map of used bytes starts, and where the block must end. */
  start: number;
  end: number;
  origin: number;
  checksum: number;
}

/** The decoder gives a block's bytes, or nothing if the bits are not exactly one block with that checksum. */
export function createBlockDecoder(): (block: BlockBits) => Uint8Array<ArrayBuffer> | undefined {
  const heap = new Heap();
  const kernel = instantiate<Exports>(wasm, heap);
  // These are sized for the worst case; ordinary text touches about 7 MB of them.
  const selectors = heap.reserve('u8', MAX_SELECTORS);
  const column = heap.reserve('u8', MAX_BLOCK);
  const rows = heap.reserve('u32', MAX_BLOCK);
  const scratch = heap.reserve('u8', LANES * MAX_BLOCK);
  const output = heap.reserve('u8', MAX_OUTPUT);
  return ({ bytes, start, end, origin, checksum }) =>
    heap.scoped(() => {
      const input = heap.reserve('u8', bytes.length + OVERRUN_BYTES);
      input.view().set(bytes);
      const length = kernel.decodeSymbols(input.address, start, end, selectors.address, column.address);
      if (origin >= length) return undefined;
      kernel.unsort(column.address, length, origin, rows.address, scratch.address);
      const size = kernel.expandRuns(column.address, length, output.address);
      return kernel.checksum(output.address, size) >>> 0 === checksum
        ? output.view().slice(0, size)
        : undefined;
    });
}
