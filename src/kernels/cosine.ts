import { wasm } from './compiled/cosine.ts';
import { type Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

type TileScan = (tiles: number, count: number, width: number, query: number, found: number) => number;
interface Kernels {
  scanRows(
    rows: number,
    count: number,
    dimensions: number,
    query: number,
    floor: number,
    rounding: number,
    found: number,
  ): number;
  quantise(rows: number, count: number, dimensions: number, tiles: number): void;
  scanTiles: TileScan;
  scanTilesForFour: TileScan;
}

export interface Matrix {
  readonly count: number;
  readonly dimensions: number;
  /** Fills `target` with whole rows, from row `start` on. */
  readInto(target: Float32Array, start: number): void;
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

const TILE_ROWS = 8;
const TILE_HEADER = 64;
const QUERY_HEADER = 16;
const GROUP = 4;
/** A block of rows this large stays in the second-level cache while every query scans it. */
const BLOCK_BYTES = 2 ** 18;

const wholeTiles = (rows: number): number => Math.ceil(rows / TILE_ROWS) * TILE_ROWS;

/** Narrows the rows of a matrix down to those that may be nearest to a query, and never misses one. */
export class CosineScan {
  readonly #heap = new Heap();
  readonly #kernels = instantiate<Kernels>(wasm, this.#heap);
  readonly #matrix: Matrix;
  readonly #width: number;
  /** A bound on what 32-bit arithmetic adds to the error of a cosine. */
  readonly #rounding: number;
  readonly #rows: Block<'f32'>;
  readonly #found: Block<'u32'>;
  #tiles?: Block<'u8'>;

  constructor(matrix: Matrix) {
    this.#matrix = matrix;
    this.#width = Math.ceil(matrix.dimensions / 4) * 4;
    this.#rounding = (matrix.dimensions + 32) * 2 ** -23;
    this.#rows = this.#heap.reserve('f32', this.#blockRows(4) * matrix.dimensions);
    this.#found = this.#heap.reserve('u32', this.#blockRows(1) * GROUP * 4);
  }

  /** Reads the matrix once and keeps nothing: the fastest way to a few answers. */
  scanOnce(sieves: Sieve[]): void {
    const { dimensions } = this.#matrix;
    this.#heap.scoped(() => {
      const queries = sieves.map(({ direction }) => this.#heap.copy(Float32Array.from(direction)).address);
      const [rows, found] = [this.#rows.address, this.#found.address];
      this.#eachBlock((start, count) => {
        for (const [slot, query] of queries.entries()) {
          const { floor } = sieves[slot];
          const end = this.#kernels.scanRows(rows, count, dimensions, query, floor, this.#rounding, found);
          this.#deliver(end, sieves, slot, start);
        }
      });
    });
  }

  /** Scans an 8-bit copy of the matrix, made on the first call. */
  scan(sieves: Sieve[]): void {
    this.#tiles ??= this.#quantise();
    const { address } = this.#tiles;
    const { scanTiles, scanTilesForFour } = this.#kernels;
    const stride = QUERY_HEADER / 4 + this.#width / 2;
    this.#heap.scoped(() => {
      const queries = this.#heap.zeros('f32', sieves.length * stride);
      const headers = queries.view();
      for (const [slot, sieve] of sieves.entries()) this.#encode(sieve, headers.subarray(slot * stride));
      for (let start = 0, count = 0; start < this.#matrix.count; start += count) {
        // Blocks start small, so that the floors have risen before most rows are seen.
        count = Math.min(start + 2 * TILE_ROWS, this.#blockRows(1), this.#matrix.count - start);
        const tiles = address + this.#tileBytes(start);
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

  #blockRows(bytesPerValue: number): number {
    return wholeTiles(Math.min(this.#matrix.count, BLOCK_BYTES / (this.#width * bytesPerValue)));
  }

  #tileBytes(rows: number): number {
    return wholeTiles(rows) * (this.#width + TILE_HEADER / TILE_ROWS);
  }

  #eachBlock(use: (start: number, count: number) => void): void {
    const { count: total, dimensions } = this.#matrix;
    for (let start = 0; start < total; start += this.#blockRows(4)) {
      const count = Math.min(this.#blockRows(4), total - start);
      this.#matrix.readInto(this.#rows.slice(0, count * dimensions).view(), start);
      use(start, count);
    }
  }

  #quantise(): Block<'u8'> {
    const tiles = this.#heap.reserve('u8', this.#tileBytes(this.#matrix.count));
    this.#eachBlock((start, count) => {
      const target = tiles.address + this.#tileBytes(start);
      this.#kernels.quantise(this.#rows.address, count, this.#matrix.dimensions, target);
    });
    return tiles;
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
    target[2] = 2 * Math.sqrt(loss) + this.#rounding;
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
