import { wasm } from './compiled/graph.ts';
import type { Matrix } from './cosine.ts';
import { Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';
import { BLOCK_BYTES, roundUp } from './quantiser.ts';

type Kernels = Record<'bind' | 'encode' | 'walk', (...args: number[]) => number>;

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

export function graphWalk(matrix: Matrix, { starts, links }: Graph): GraphWalk {
  const { count: size, dimensions } = matrix;
  const heap = new Heap();
  const kernels = instantiate<Kernels>(wasm, heap);
  const stride = roundUp(dimensions + SCALE_BYTES, 16);
  const nodes = heap.zeros('u8', size * stride).address;
  kernels.bind(
    nodes,
    stride,
    heap.copy(starts).address,
    heap.copy(links).address,
    heap.zeros('u8', size).address,
    size,
  );
  const blockRows = Math.ceil(BLOCK_BYTES / (4 * dimensions));
  for (let start = 0; start < size; start += blockRows) {
    const end = Math.min(size, start + blockRows);
    heap.scoped(() =>
      kernels.encode(heap.copy(matrix.read(start, end)).address, end - start, dimensions, start),
    );
  }
  const query = heap.zeros('i16', stride);
  const seedRows = heap.reserve('u32', MAX_SEEDS);
  const fresh = heap.reserve('u32', 3 * MAX_SEEDS + 1);
  const beam = heap.reserve('u32', 2 * size);
  const views = { query: query.view(), seeds: seedRows.view(), beam: beam.view() };
  // As fine as 16 bits allow, while a sum with 8-bit codes stays within 32.
  const gain = Math.min(32767, 2 ** 23 / Math.sqrt(dimensions));
  return (direction, seeds, breadth, count) => {
    for (let index = 0; index < dimensions; index++) views.query[index] = direction[index] * gain;
    views.seeds.set(seeds);
    const found = kernels.walk(
      query.address,
      seedRows.address,
      seeds.length,
      breadth,
      beam.address,
      fresh.address,
    );
    const rows: number[] = [];
    for (let rank = 0; rank < Math.min(found, count); rank++) rows.push(views.beam[2 * rank]);
    return rows;
  };
}
