import { wasm } from './compiled/cosine.ts';
import { type Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

interface Kernels {
  quantise(rows: number, count: number, dimensions: number, tiles: number): void;
}

export const TILE_ROWS = 8;
const TILE_HEADER = 64;
/** The code of a row's largest number. */
export const CODE_RANGE = 127;
/** A block of rows this large stays in the second-level cache while it is worked on. */
export const BLOCK_BYTES = 2 ** 18;

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/** The size of the 8-bit copy of a matrix. */
export const tileBytes = (rows: number, dimensions: number): number =>
  roundUp(rows, TILE_ROWS) * (roundUp(dimensions, 4) + TILE_HEADER / TILE_ROWS);

/** Fills `target` with the codes of one row of some tiles, times `step`. */
export function readCodes(tiles: Int8Array, row: number, step: number, target: Float32Array): void {
  const lane = row % TILE_ROWS;
  const first = tileBytes(row - lane, target.length) + TILE_HEADER + 2 * lane;
  for (let index = 0; index < target.length; index++)
    target[index] = step * tiles[first + (index & ~1) * TILE_ROWS + (index & 1)];
}

/** Makes the 8-bit copy of rows that arrive in parts of any size. */
export class Quantiser {
  readonly #heap = new Heap();
  readonly #kernels = instantiate<Kernels>(wasm, this.#heap);
  readonly #rows: Block<'f32'>;
  readonly #tiles: Block<'u8'>;
  #filled = 0;

  /** `emit` must be done with its bytes when it returns. */
  constructor(
    private readonly dimensions: number,
    private readonly emit: (tiles: Uint8Array) => void,
  ) {
    const rows = roundUp(BLOCK_BYTES / (4 * dimensions), TILE_ROWS);
    this.#rows = this.#heap.reserve('f32', rows * dimensions);
    this.#tiles = this.#heap.reserve('u8', tileBytes(rows, dimensions));
  }

  add(values: Float32Array): void {
    for (let start = 0; start < values.length; ) {
      const part = values.subarray(start, start + this.#rows.length - this.#filled);
      this.#rows.view().set(part, this.#filled);
      start += part.length;
      this.#filled += part.length;
      if (this.#filled === this.#rows.length) this.flush();
    }
  }

  /** Call it after the last rows. */
  flush(): void {
    const count = this.#filled / this.dimensions;
    const tiles = this.#tiles.slice(0, tileBytes(count, this.dimensions)).view().fill(0);
    this.#kernels.quantise(this.#rows.address, count, this.dimensions, this.#tiles.address);
    this.#filled = 0;
    this.emit(tiles);
  }
}
