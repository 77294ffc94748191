import { wasm } from './compiled/graph.ts';
import type { Matrix } from './cosine.ts';
import { Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';
import { BLOCK_BYTES, roundUp } from './quantiser.ts';

type Kernels = Record<'bind' | 'encode' | 'walk' | 'insert', (...args: number[]) => number>;

/** Row `i` is linked to `links[starts[i]]` up to `links[starts[i + 1]]`. */
export interface Graph {
  starts: Uint32Array;
  links: Uint32Array;
}

/** The most seeds of a walk, and the most links of a row. */
export const MAX_SEEDS = 256;
const SCALE_BYTES = 4;

/** Returns up to `count` rows near a unit vector, best first, from a beam of `breadth` that starts at `seeds`. */
export type GraphWalk = (
  direction: Float64Array,
  seeds: number[],
  breadth: number,
  count: number,
) => number[];

/** A row's links begin and end at the two numbers that lie `boundsStep` numbers a row into `bounds`. */
function loadNodes(heap: Heap, matrix: Matrix, bounds: number, boundsStep: number, links: number) {
  const { count: size, dimensions } = matrix;
  const kernels = instantiate<Kernels>(wasm, heap);
  const stride = roundUp(dimensions + SCALE_BYTES, 16);
  const nodes = heap.zeros('u8', size * stride).address;
  kernels.bind(nodes, stride, bounds, 4 * boundsStep, links, heap.zeros('u8', size).address, size);
  const blockRows = Math.ceil(BLOCK_BYTES / (4 * dimensions));
  for (let start = 0; start < size; start += blockRows) {
    const end = Math.min(size, start + blockRows);
    heap.scoped(() =>
      kernels.encode(heap.copy(matrix.read(start, end)).address, end - start, dimensions, start),
    );
  }
  const seeds = heap.reserve('u32', MAX_SEEDS);
  const fresh = heap.reserve('u32', 3 * MAX_SEEDS + 1).address;
  return { kernels, stride, seeds, fresh, beam: heap.reserve('u32', 2 * size) };
}

export function graphWalk(matrix: Matrix, { starts, links }: Graph): GraphWalk {
  const { dimensions } = matrix;
  const heap = new Heap();
  const nodes = loadNodes(heap, matrix, heap.copy(starts).address, 1, heap.copy(links).address);
  const query = heap.zeros('i16', nodes.stride);
  const views = { query: query.view(), seeds: nodes.seeds.view(), beam: nodes.beam.view() };
  // As fine as 16 bits allow, while a sum with 8-bit codes stays within 32.
  const gain = Math.min(32767, 2 ** 23 / Math.sqrt(dimensions));
  return (direction, seeds, breadth, count) => {
    for (let index = 0; index < dimensions; index++) views.query[index] = direction[index] * gain;
    views.seeds.set(seeds);
    const found = nodes.kernels.walk(
      query.address,
      nodes.seeds.address,
      seeds.length,
      breadth,
      nodes.beam.address,
      nodes.fresh,
    );
    const rows: number[] = [];
    for (let rank = 0; rank < Math.min(found, count); rank++) rows.push(views.beam[2 * rank]);
    return rows;
  };
}

export interface GraphBuilder {
  /** Every walk starts from the first rows added, so they should be a fair sample. */
  add(row: number): void;
  graph(): Graph;
}

export interface GraphSettings {
  /** A row chooses up to so many links, and may be given as many more by later rows. */
  links: number;
  /** So many of them are simply its nearest. HNSW would drop those that others lead to, and a search would miss some. */
  nearest: number;
  /** Of the walk that finds what it chooses from. */
  breadth: number;
}

export function graphBuilder(matrix: Matrix, { links: most, nearest, breadth }: GraphSettings): GraphBuilder {
  const heap = new Heap();
  const room = 2 * most;
  const links = heap.reserve('u32', matrix.count * room);
  const bounds = heap.copy(new Uint32Array(2 * matrix.count).map((_, at) => (at >> 1) * room));
  const { kernels, stride, seeds, fresh, beam } = loadNodes(heap, matrix, bounds.address, 2, links.address);
  const values = heap.reserve('i16', most * stride).address;
  let seedCount = 0;
  return {
    add(row) {
      kernels.insert(row, most, nearest, values, seeds.address, seedCount, breadth, beam.address, fresh);
      if (seedCount < MAX_SEEDS) seeds.view()[seedCount++] = row;
    },
    graph() {
      const [all, ends, starts] = [links.view(), bounds.view(), new Uint32Array(matrix.count + 1)];
      for (let row = 0; row < matrix.count; row++) {
        all.copyWithin(starts[row], row * room, ends[2 * row + 1]);
        starts[row + 1] = starts[row] + ends[2 * row + 1] - row * room;
      }
      return { starts, links: all.slice(0, starts[matrix.count]) };
    },
  };
}
