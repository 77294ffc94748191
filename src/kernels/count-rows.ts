import { wasm } from './compiled/counts.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

type Name =
  | 'bindAccumulator'
  | 'addRow'
  | 'takeRow'
  | 'unpackRow'
  | 'joinSides'
  | 'listPositions'
  | 'touchWindows'
  | 'addOccurrences';
type Kernels = Record<Name, (...args: number[]) => number>;

/** Five bytes of gap and eight of count. */
const MAX_CELL_BYTES = 13;
const POSITIONS_A_CALL = 256;

/**
 * Sums one row of counts at a time, in 64 bits. Column `2c` is word `c` on the left and `2c + 1` is word `c`
 * on the right. Among tokens, `words` is the id of any rare word and `words + 1` a paragraph break.
 */
export class RowAccumulator {
  readonly #kernels: Kernels;
  readonly #breakId: number;
  readonly #row: Block<'u8'>;
  readonly #totals: Block<'f64'>;

  constructor(heap: Heap, words: number) {
    this.#kernels = instantiate(wasm, heap);
    this.#breakId = words + 1;
    const groups = Math.ceil((2 * words + 2) / 64);
    this.#kernels.bindAccumulator(
      heap.zeros('f64', 2 * words + 2).address,
      heap.zeros('f64', groups).address,
      heap.zeros('u8', groups + 64).address,
      heap.reserve('u32', groups).address,
      2 * words,
    );
    this.#row = heap.reserve('u8', 2 * words * MAX_CELL_BYTES);
    this.#totals = heap.reserve('f64', 2);
  }

  /** Sorts positions `from` to `to` by their token. `ends` holds each id's first place, and then its end. */
  listPositions(
    tokens: Block<'u32'>,
    from: number,
    to: number,
    ends: Block<'u32'>,
    positions: Block<'u32'>,
  ): void {
    // In steps, since the engine swaps in its optimised code only between calls.
    for (let start = from; start < to; start += 2 ** 16) {
      const end = Math.min(to, start + 2 ** 16);
      this.#kernels.listPositions(tokens.address, start, end, ends.address, positions.address);
    }
  }

  /** Adds the window around each position, a word at distance `d` weighing `window - d + 1`. A phrase is `span` tokens long. */
  addOccurrences(tokens: Block<'u32'>, positions: Block<'u32'>, window: number, span = 1): void {
    for (let start = 0; start < positions.length; start += POSITIONS_A_CALL) {
      const { address, length } = positions.slice(
        start,
        Math.min(positions.length, start + POSITIONS_A_CALL),
      );
      this.#kernels.touchWindows(tokens.address, address, length, window);
      this.#kernels.addOccurrences(tokens.address, address, length, window, span, this.#breakId);
    }
  }

  addRow(row: Block<'u8'>): void {
    this.#kernels.addRow(row.address, row.length);
  }

  /** Packs the row and starts a new one. The result is valid until the next call. */
  takeRow(): Uint8Array {
    return this.#row.slice(0, this.#kernels.takeRow(this.#row.address, this.#totals.address)).view();
  }

  /** The sums of the left and of the right cells of the row last taken. */
  totals(): Float64Array {
    return this.#totals.view();
  }
}

export interface Cells {
  columns: Block<'u32'>;
  counts: Block<'f32'>;
}

/** Returns the function that unpacks a row's columns below `limit`, into blocks that it reuses. */
export function rowUnpacker(heap: Heap, limit: number, joinsSides = false): (row: Uint8Array) => Cells {
  const kernels = instantiate<Kernels>(wasm, heap);
  const packed = heap.reserve('u8', (limit + 1) * MAX_CELL_BYTES);
  const columns = heap.reserve('u32', limit);
  const counts = heap.reserve('f32', limit);
  return (row) => {
    const start = row.subarray(0, packed.length);
    packed.view().set(start);
    let cells = kernels.unpackRow(packed.address, start.length, limit, columns.address, counts.address);
    if (joinsSides) cells = kernels.joinSides(columns.address, counts.address, cells);
    return { columns: columns.slice(0, cells), counts: counts.slice(0, cells) };
  };
}
