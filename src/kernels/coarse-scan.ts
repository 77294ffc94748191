// A scan for 64 queries at once. A row's angle with a query is at least its sketch's less its tilt. That rules out
// nearly all rows, and the rest are scored on 8 bits. assembly/coarse/layout.ts has the terms.
import { wasm } from './compiled/coarse.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';
import { deliver, encodeQuery, FOUND_LENGTH, queryLength, type Sieve } from './sieve.ts';
import {
  LEVELS,
  ROWS_A_CALL,
  type Sketches,
  type SketchKernels,
  sampleOf,
  sketchRows,
  type TileBlocks,
} from './sketches.ts';

type Kernels = SketchKernels &
  Record<
    'setLane' | 'fillTables' | 'sweep' | 'bind' | 'keepNearest' | 'scoreNearest' | 'listPairs' | 'scorePairs',
    (...args: number[]) => number
  >;

export const LANES = 64;
const TABLE_BYTES = LEVELS.length ** 3 * LANES;
const GAP_UNITS = 256;
const TILTS = 128;
/** The tables of a sweep stay in the second-level cache while it passes over its rows. */
const SWEEP = { runs: 2, rows: 4096 };
/** Sketches rank roughly, so a floor is chosen among more rows than must reach it. */
const SPARE = 1.6;
/** Where a greater share of the rows cannot be ruled out, a plain scan is faster. */
const MAX_SURVIVING = 0.35;

/** For each tilt and lane, the greatest gap of a row that may reach the lane's floor. */
function limitsFor(floors: number[]): Uint8Array {
  const limits = new Uint8Array(TILTS * LANES).fill(255);
  for (const [lane, floor] of floors.entries()) {
    const angle = Math.acos(Math.max(0, Math.min(1, floor)));
    // A gap is rounded to the nearest unit. The rest of the margin is for 32-bit arithmetic.
    for (let tilt = 0; tilt < TILTS - 1; tilt++)
      limits[tilt * LANES + lane] = Math.min(255, GAP_UNITS * (1 - Math.cos(angle + tilt / TILTS)) + 0.6);
  }
  return limits;
}

export class CoarseScan {
  readonly #kernels: Kernels;
  readonly #sketches: Sketches;
  readonly #gaps: number;

  constructor(
    private readonly heap: Heap,
    count: number,
    width: number,
    blocks: TileBlocks,
  ) {
    this.#kernels = instantiate(wasm, heap);
    this.#sketches = sketchRows(this.#kernels, heap, count, width, blocks);
    this.#gaps = heap.reserve('u8', (count + 2) * LANES).address;
    const { at, stride } = this.#sketches;
    this.#kernels.bind(
      at.fine,
      stride,
      this.#gaps,
      at.tilts,
      heap.reserve('u32', ROWS_A_CALL * LANES + 4).address,
    );
  }

  /** Takes up to 64 sieves. Where too few rows can be ruled out, it offers none and returns false. */
  scan(sieves: Sieve[]): boolean {
    const { heap } = this;
    const { count, stride } = this.#sketches;
    const idle = { direction: sieves[0].direction, floor: 0, depth: 1, offer() {} };
    const lanes = Array.from({ length: LANES }, (_, lane) => sieves[lane] ?? idle);
    return heap.scoped(() => {
      const length = queryLength(stride);
      const queries = heap.zeros('f32', LANES * length);
      for (const [lane, sieve] of lanes.entries()) encodeQuery(sieve, queries.view().subarray(lane * length));
      const floors = this.#floorsOf(lanes, queries.address);
      for (const [lane, floor] of floors.entries()) queries.view()[lane * length] = floor;
      const limits = heap.copy(limitsFor(floors)).address;
      const list = (start: number, rows: number) =>
        this.#kernels.listPairs(start, Math.min(count, start + rows), limits);
      const sample = sampleOf(count);
      if (sample.reduce((sum, row) => sum + list(row, 1), 0) > MAX_SURVIVING * sample.length * LANES)
        return false;
      const found = heap.reserve('u32', ROWS_A_CALL * LANES * FOUND_LENGTH);
      for (let start = 0; start < count; start += ROWS_A_CALL)
        deliver(
          found,
          this.#kernels.scorePairs(list(start, ROWS_A_CALL), queries.address, found.address),
          lanes,
          0,
          count,
        );
      return true;
    });
  }

  /** For each lane, a cosine that `depth` rows are sure to reach. */
  #floorsOf(lanes: Sieve[], queries: number): number[] {
    const kept = Math.ceil(SPARE * Math.max(...lanes.map(({ depth }) => depth)));
    const nearest = this.heap.copy(new Int32Array(LANES * kept).fill(-1));
    this.#measureGaps(this.#tablesFor(lanes), nearest);
    this.#kernels.scoreNearest(nearest.address, kept, queries);
    const cosines = new Float32Array(this.heap.memory.buffer, nearest.address, nearest.length);
    return lanes.map(
      ({ depth }, lane) => cosines.subarray(lane * kept, (lane + 1) * kept).sort()[kept - depth],
    );
  }

  #tablesFor(lanes: Sieve[]): number {
    const { width, triples, units, at } = this.#sketches;
    const squares = this.heap.zeros('i16', 3 * triples * LEVELS.length * LANES).address;
    const direction = this.heap.zeros('f32', width);
    for (const [lane, sieve] of lanes.entries()) {
      direction.view().set(sieve.direction);
      this.#kernels.setLane(lane, direction.address, width, at.levels, units, squares);
    }
    const tables = this.heap.reserve('u8', triples * TABLE_BYTES).address;
    this.#kernels.fillTables(squares, triples, tables);
    return tables;
  }

  /** Finds every gap, and keeps each lane's smallest in `nearest`. */
  #measureGaps(tables: number, nearest: Block<'i32'>): void {
    const { count, triples, run, at } = this.#sketches;
    const sums = this.heap.reserve('i16', SWEEP.rows * LANES).address;
    const zeros = this.heap.zeros('i16', LANES).address;
    const worst = this.heap.copy(new Uint8Array(LANES).fill(255)).address;
    for (let block = 0; block < count; block += SWEEP.rows) {
      for (let first = 0; first < triples; first += SWEEP.runs * run) {
        const length = Math.min(SWEEP.runs * run, triples - first);
        const isLast = first + length === triples;
        for (let start = block; start < Math.min(count, block + SWEEP.rows); start += ROWS_A_CALL) {
          const rows = Math.min(ROWS_A_CALL, count - start);
          this.#kernels.sweep(
            at.codes + 2 * (start * triples + first),
            triples,
            rows,
            length,
            run,
            tables + first * TABLE_BYTES,
            sums + 2 * LANES * (start - block),
            first === 0 ? zeros : 0,
            at.factors + 4 * start,
            isLast ? this.#gaps + start * LANES : 0,
          );
          if (isLast)
            this.#kernels.keepNearest(start, start + rows, nearest.address, nearest.length / LANES, worst);
        }
      }
    }
  }
}
