import { type CountStore, readColumnSums } from '../counts/store.ts';
import { type Cells, rowUnpacker } from '../kernels/count-rows.ts';
import type { Heap } from '../kernels/heap.ts';
import { Projection, type SparseRows } from '../kernels/projection.ts';
import type { Weighting } from './recipes.ts';

export const columnCount = (words: number, { contexts, joinsSides }: Weighting): number =>
  Math.min(contexts, words) * (joinsSides ? 1 : 2);

/** `1 / p` for each column, where `p` is its smoothed share of all columns. */
function columnScales(sides: Float64Array, { joinsSides, contextSmoothing }: Weighting): Float32Array {
  const sums = joinsSides
    ? sides.subarray(0, sides.length / 2).map((_, context) => sides[2 * context] + sides[2 * context + 1])
    : sides;
  const smoothed = sums.map((sum) => sum ** contextSmoothing);
  const total = smoothed.reduce((sum, value) => sum + value);
  return Float32Array.from(smoothed, (value) => (value > 0 ? total / value : 0));
}

/** Returns the function that writes a packed row's weights from cell `at` of `target` on, and gives its counts. */
export function rowWeigher(
  heap: Heap,
  { folder, words }: Pick<CountStore, 'folder' | 'words'>,
  weighting: Weighting,
): (packed: Uint8Array, target: SparseRows, at: number) => Cells {
  const contexts = Math.min(weighting.contexts, words);
  const projection = new Projection(heap);
  const unpack = rowUnpacker(heap, 2 * contexts, weighting.joinsSides);
  const scales = heap.copy(columnScales(readColumnSums(folder, contexts), weighting));
  return (packed, target, at) => {
    const cells = unpack(packed);
    projection.weigh(cells, scales, target, at);
    return cells;
  };
}
