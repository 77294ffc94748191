import { CoarseScan, LANES } from './coarse-scan.ts';
import { wasm } from './compiled/cosine.ts';
import { type Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';
import { BLOCK_BYTES, Quantiser, roundUp, TILE_ROWS, tileBytes } from './quantiser.ts';
import { deliver, encodeQuery, FOUND_LENGTH, queryLength, type Sieve } from './sieve.ts';
import { sketchBytes, type TileBlocks } from './sketches.ts';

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

const GROUP = 4;
/** Fewer queries or rows do not repay a coarse scan. */
const COARSE_FROM = { queries: 40, rows: 4096 };
/** Beyond these its sums, its lists of the best or its memory would grow too large. */
const COARSE_UP_TO = { width: 1024, depth: 256, bytes: 2 ** 30 };
/** Where a coarse scan has ruled out too little, so many queries go without before it is tried again. */
const PLAIN_AFTER_FAILURE = 1024;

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
  #coarse?: CoarseScan;
  #plainLeft = 0;

  constructor(matrix: Matrix) {
    const { count, dimensions, readTiles } = matrix;
    this.#matrix = matrix;
    this.#width = roundUp(dimensions, 4);
    this.#blockRows = roundUp(Math.min(count, BLOCK_BYTES / this.#width), TILE_ROWS);
    this.#found = this.#heap.reserve('u32', this.#blockRows * GROUP * FOUND_LENGTH);
    this.#tiles = this.#heap.reserve('u8', tileBytes(readTiles ? this.#blockRows : count, dimensions));
    if (!readTiles) this.#quantise();
  }

  scan(sieves: Sieve[]): void {
    let done = 0;
    while (this.#scanCoarsely(sieves.slice(done, done + LANES))) done += LANES;
    if (done >= sieves.length) return;
    this.#scanPlainly(sieves.slice(done));
    this.#plainLeft -= sieves.length - done;
  }

  #scanCoarsely(sieves: Sieve[]): boolean {
    const [{ count }, width] = [this.#matrix, this.#width];
    const repays = sieves.length >= COARSE_FROM.queries && count >= COARSE_FROM.rows;
    const fits = width <= COARSE_UP_TO.width && count * (sketchBytes(width) + LANES) <= COARSE_UP_TO.bytes;
    if (this.#plainLeft > 0 || !repays || !fits || sieves.some(({ depth }) => depth > COARSE_UP_TO.depth))
      return false;
    this.#coarse ??= new CoarseScan(this.#heap, count, width, this.#blocks());
    if (!this.#coarse.scan(sieves)) this.#plainLeft = PLAIN_AFTER_FAILURE;
    return this.#plainLeft <= 0;
  }

  #scanPlainly(sieves: Sieve[]): void {
    const { scanTiles, scanTilesForFour } = this.#kernels;
    const stride = queryLength(this.#width);
    this.#heap.scoped(() => {
      const queries = this.#heap.zeros('f32', sieves.length * stride);
      const headers = queries.view();
      for (const [slot, sieve] of sieves.entries()) encodeQuery(sieve, headers.subarray(slot * stride));
      for (const [tiles, start, count] of this.#blocks()) {
        for (let slot = 0, size = 0; slot < sieves.length; slot += size) {
          size = slot + GROUP <= sieves.length ? GROUP : 1;
          for (let next = slot; next < slot + size; next++) headers[next * stride] = sieves[next].floor;
          const kernel = size === GROUP ? scanTilesForFour : scanTiles;
          const end = kernel(
            tiles,
            count,
            this.#width,
            queries.address + slot * stride * 4,
            this.#found.address,
          );
          deliver(this.#found, end, sieves.slice(slot, slot + size), start, count);
        }
      }
    });
  }

  /** Blocks start small, so that the floors have risen before most rows are seen. */
  *#blocks(): TileBlocks {
    for (let start = 0, count = 0; start < this.#matrix.count; start += count) {
      count = Math.min(start + 2 * TILE_ROWS, this.#blockRows, this.#matrix.count - start);
      yield [this.#addressOfTiles(start, count), start, count];
    }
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
}
