import { wasm } from './compiled/cosine.ts';
import { type Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';
import { BLOCK_BYTES, Quantiser, roundUp, TILE_ROWS, tileBytes } from './quantiser.ts';

type TileScan = (tiles: number, count: number, width: number, query: number, found: number) => number;
interface Kernels {
  scanTiles: TileScan;
  scanTilesForFour: TileScan;
}

export interface Matrix {
  readonly count: number;
  readonly dimensions: number;
  /** Rows `start` to `end`, which the caller must not change. */
  read(start: number, end: number): Float32Array;
  /** Fills `target` with the bytes that a `Quantiser` made of the rows, from `offset` on, if they were kept. */
  readTiles?(target: Uint8Array, offset: number): void;
}

/** A query, and the receiver of the rows that may be near it. */
export interface Sieve {
  /** Of unit length. */
  readonly direction: Float64Array;
  /** Rows whose cosine is certainly below this are not offered. It may rise as rows are offered. */
  readonly floor: number;
  /** The row's cosine is within `error` of `estimate`. */
  offer(row: number, estimate: number, error: number): void;
}

const QUERY_HEADER = 16;
const GROUP = 4;

/** Narrows the rows of a matrix down to those that may be nearest to a query, and never misses one. */
export class CosineScan {
  readonly #heap = new Heap();
  readonly #kernels = instantiate<Kernels>(wasm, this.#heap);
  readonly #matrix: Matrix;
  readonly #width: number;
  readonly #blockRows: number;
  readonly #found: Block<'u32'>;
  /** The whole 8-bit copy, or a block of it at a time if the matrix has one stored. */
  readonly #tiles: Block<'u8'>;

  constructor(matrix: Matrix) {
    const { count, dimensions, readTiles } = matrix;
    this.#matrix = matrix;
    this.#width = roundUp(dimensions, 4);
    this.#blockRows = roundUp(Math.min(count, BLOCK_BYTES / this.#width), TILE_ROWS);
    this.#found = this.#heap.reserve('u32', this.#blockRows * GROUP * 4);
    this.#tiles = this.#heap.reserve('u8', tileBytes(readTiles ? this.#blockRows : count, dimensions));
    if (!readTiles) this.#quantise();
  }

  scan(sieves: Sieve[]): void {
    const { scanTiles, scanTilesForFour } = this.#kernels;
    const stride = QUERY_HEADER / 4 + this.#width / 2;
    this.#heap.scoped(() => {
      const queries = this.#heap.zeros('f32', sieves.length * stride);
      const headers = queries.view();
      for (const [slot, sieve] of sieves.entries()) this.#encode(sieve, headers.subarray(slot * stride));
      for (let start = 0, count = 0; start < this.#matrix.count; start += count) {
        // Blocks start small, so that the floors have risen before most rows are seen.
        count = Math.min(start + 2 * TILE_ROWS, this.#blockRows, this.#matrix.count - start);
        const tiles = this.#addressOfTiles(start, count);
        for (let slot = 0, size = 0; slot < sieves.length; slot += size) {
          size = slot + GROUP <= sieves.length ? GROUP : 1;
          for (let next = slot; next < slot + size; next++) headers[next * stride] = sieves[next].floor;
          const kernel = size === GROUP ? scanTilesForFour : scanTiles;
          const query = queries.address + slot * stride * 4;
          this.#deliver(kernel(tiles, count, this.#width, query, this.#found.address), sieves, slot, start);
        }
      }
    });
  }

  #addressOfTiles(start: number, count: number): number {
    const { dimensions, readTiles } = this.#matrix;
    if (!readTiles) return this.#tiles.address + tileBytes(start, dimensions);
    readTiles(this.#tiles.slice(0, tileBytes(count, dimensions)).view(), tileBytes(start, dimensions));
    return this.#tiles.address;
  }

  #quantise(): void {
    const { count, dimensions } = this.#matrix;
    let offset = 0;
    const quantiser = new Quantiser(dimensions, (tiles) => {
      this.#tiles.view().set(tiles, offset);
      offset += tiles.length;
    });
    for (let start = 0; start < count; start += this.#blockRows) {
      quantiser.add(this.#matrix.read(start, Math.min(count, start + this.#blockRows)));
    }
    quantiser.flush();
  }

  /** Rounds a query to 16 bits, or fewer where a sum with 8-bit codes could pass 32 bits. */
  #encode({ direction }: Sieve, target: Float32Array): void {
    const values = new Int16Array(target.buffer, target.byteOffset + QUERY_HEADER, direction.length);
    const step = Math.max(1 / 32767, (128 * Math.sqrt(direction.length)) / 2 ** 30);
    let loss = 0;
    for (let index = 0; index < values.length; index++) {
      values[index] = Math.round(direction[index] / step);
      loss += (direction[index] - values[index] * step) ** 2;
    }
    target[1] = step;
    // By Cauchy-Schwarz: a rounded row is less than twice as long as the unit row it stands for.
    // The second term bounds what 32-bit arithmetic adds.
    target[2] = 2 * Math.sqrt(loss) + (values.length + 32) * 2 ** -23;
  }

  #deliver(end: number, sieves: Sieve[], firstSlot: number, firstRow: number): void {
    const length = (end >>> 0) / 4 - this.#found.address / 4;
    if (length === 0) return;
    const integers = this.#found.view();
    const floats = new Float32Array(integers.buffer, integers.byteOffset, length);
    for (let at = 0; at < length; at += 4) {
      const row = firstRow + integers[at + 1];
      if (row < this.#matrix.count)
        sieves[firstSlot + integers[at]].offer(row, floats[at + 2], floats[at + 3]);
    }
  }
}
