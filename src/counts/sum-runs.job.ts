import { readContainer } from '../io/container-file.ts';
import { defineJob } from '../jobs/job.ts';
import type { Range } from '../jobs/ranges.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import { RowAccumulator } from '../kernels/count-rows.ts';
import type { Block, Heap } from '../kernels/heap.ts';
import { writePartition } from './partition.ts';
import { RUN_FORMAT } from './run.ts';

interface Args extends Range {
  /** In the store, of the runs' first row. */
  firstId: number;
  runs: string[];
  words: number;
  path: string;
}

interface Slice {
  starts: Float64Array;
  rows: Block<'u8'>;
}

function readSlice(heap: Heap, run: string, { start, end }: Range): Slice {
  return readContainer(run, RUN_FORMAT, (file) => {
    const starts = file.array('starts', 'f64', start, end + 1);
    const rows = heap.reserve('u8', starts[end - start] - starts[0]);
    file.readInto('rows', rows.view(), starts[0]);
    return { starts, rows };
  });
}

/** Sums a range of rows over all runs into a partition. Returns each row's left and right totals too. */
export default defineJob('counts/sum-runs', (args: Args) =>
  withHeap(async (heap) => {
    const accumulator = new RowAccumulator(heap, args.words);
    const rowCount = args.end - args.start;
    const totals = new Float64Array(2 * rowCount);
    const slices: Slice[] = [];
    for (const run of args.runs) {
      // One row of a very frequent word may exceed the memory over all runs, but never in one.
      if (rowCount === 1) heap.scoped(() => accumulator.addRow(readSlice(heap, run, args).rows));
      else slices.push(readSlice(heap, run, args));
    }
    function* summedRows(): Generator<Uint8Array> {
      for (let row = 0; row < rowCount; row++) {
        for (const { starts, rows } of slices) {
          if (starts[row + 1] === starts[row]) continue;
          accumulator.addRow(rows.slice(starts[row] - starts[0], starts[row + 1] - starts[0]));
        }
        yield accumulator.takeRow();
        totals.set(accumulator.totals(), 2 * row);
      }
    }
    const ids = { start: args.firstId + args.start, end: args.firstId + args.end };
    return { partition: await writePartition(args.path, ids, summedRows()), totals };
  }),
);
