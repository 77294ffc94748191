import { type Partition, readPartition } from '../counts/partition.ts';
import type { CountStore } from '../counts/store.ts';
import { numberedPath } from '../io/numbered-path.ts';
import { defineJob } from '../jobs/job.ts';
import { rangeLength } from '../jobs/ranges.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import type { Weighting } from './recipes.ts';
import { columnCount, rowWeigher } from './row-weigher.ts';
import { type WeightBlock, writeWeights } from './scratch-files.ts';

interface Args {
  store: Pick<CountStore, 'folder' | 'words'>;
  partition: Partition;
  weighting: Weighting;
  folder: string;
}

const BLOCK_CELLS = 2 ** 20;
const BLOCK_ROWS = 2048;

/** Weighs a partition's counts of the most frequent contexts. Returns the blocks, and each row's cell count. */
export default defineJob('reduce/weigh', ({ store, partition, weighting, folder }: Args) =>
  withHeap(async (heap) => {
    const weigh = rowWeigher(heap, store, weighting);
    const room = BLOCK_CELLS + columnCount(store.words, weighting);
    const pending = {
      starts: heap.zeros('u32', BLOCK_ROWS + 1),
      columns: heap.reserve('u16', room),
      values: heap.reserve('f32', room),
    };
    const starts = pending.starts.view();
    const cellCounts = new Uint32Array(rangeLength(partition));
    const blocks: WeightBlock[] = [];
    let [word, rows] = [partition.start, 0];
    for await (const packedRows of readPartition(partition)) {
      for (const packed of packedRows) {
        const cells = weigh(packed, pending, starts[rows]);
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
