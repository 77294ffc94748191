import { type Partition, readPartition } from '../counts/partition.ts';
import { readColumnSums } from '../counts/store.ts';
import { numberedPath } from '../io/numbered-path.ts';
import { defineJob } from '../jobs/job.ts';
import { rangeLength } from '../jobs/ranges.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import { rowUnpacker } from '../kernels/count-rows.ts';
import { Projection } from '../kernels/projection.ts';
import { type WeightBlock, writeWeights } from './scratch-files.ts';

interface Args {
  store: string;
  partition: Partition;
  contexts: number;
  folder: string;
}

/** Flattening the columns' distribution keeps rare contexts from looking too telling. */
const CONTEXT_SMOOTHING = 0.75;
const BLOCK_CELLS = 2 ** 20;
const BLOCK_ROWS = 2048;

/** `1 / p` for each column, where `p` is its smoothed share of all columns. */
export function columnScales(sums: Float64Array): Float32Array {
  const smoothed = sums.map((sum) => sum ** CONTEXT_SMOOTHING);
  const total = smoothed.reduce((sum, value) => sum + value);
  return Float32Array.from(smoothed, (value) => (value > 0 ? total / value : 0));
}

/** Weighs a partition's counts of the most frequent contexts. Returns the blocks, and each row's cell count. */
export default defineJob('reduce/weigh', ({ store, partition, contexts, folder }: Args) =>
  withHeap(async (heap) => {
    const projection = new Projection(heap);
    const unpack = rowUnpacker(heap, 2 * contexts);
    const scales = heap.copy(columnScales(readColumnSums(store, contexts)));
    const pending = {
      starts: heap.zeros('u32', BLOCK_ROWS + 1),
      columns: heap.reserve('u16', BLOCK_CELLS + 2 * contexts),
      values: heap.reserve('f32', BLOCK_CELLS + 2 * contexts),
    };
    const starts = pending.starts.view();
    const cellCounts = new Uint32Array(rangeLength(partition));
    const blocks: WeightBlock[] = [];
    let [word, rows] = [partition.start, 0];
    for await (const packedRows of readPartition(partition)) {
      for (const packed of packedRows) {
        const cells = unpack(packed);
        projection.weigh(cells, scales, pending, starts[rows]);
        cellCounts[word++ - partition.start] = cells.counts.length;
        const end = starts[rows] + cells.counts.length;
        starts[++rows] = end;
        if (end < BLOCK_CELLS && rows < BLOCK_ROWS && word < partition.end) continue;
        const block = { path: numberedPath(folder, word - rows), start: word - rows, end: word };
        await writeWeights(block.path, {
          starts: pending.starts.slice(0, rows + 1),
          columns: pending.columns.slice(0, end),
          values: pending.values.slice(0, end),
        });
        blocks.push(block);
        rows = 0;
      }
    }
    return { blocks, cellCounts };
  }),
);
