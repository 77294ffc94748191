import { defineJob } from '../jobs/job.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import { RowAccumulator } from '../kernels/count-rows.ts';
import { type Batch, loadBatch } from './batch.ts';
import { countPeriods, periodId } from './periods.ts';
import { writeRun } from './run.ts';
import { readVocabulary } from './vocabulary.ts';

interface Args {
  batch: Batch;
  vocabulary: string;
  window: number;
  foldDigits: boolean;
  path: string;
}

/**
 * Counts a batch into a run. With each word's positions listed, one row at a time is summed in a dense array
 * that stays in the cache; a table keyed by pairs would miss it on nearly every count.
 */
export default defineJob('counts/tally', (args: Args) =>
  withHeap(async (heap) => {
    const vocabulary = readVocabulary(args.vocabulary);
    const words = vocabulary.frequencies.length;
    const { tokens, from, to, frequencies } = loadBatch(heap, args.batch, vocabulary, args);
    const accumulator = new RowAccumulator(heap, words);
    const firstPlaces = new Uint32Array(frequencies.length);
    for (let id = 1; id < frequencies.length; id++)
      firstPlaces[id] = firstPlaces[id - 1] + frequencies[id - 1];
    const positions = heap.reserve('u32', to - from);
    accumulator.listPositions(tokens, from, to, heap.copy(firstPlaces), positions);
    const period = periodId(vocabulary);
    const ofPeriod = period < 0 ? [0, 0] : firstPlaces.subarray(period, period + 2);
    const periods = countPeriods(tokens.view(), positions.view().subarray(...ofPeriod), words);

    function rowAt(word: number): Uint8Array | undefined {
      if (frequencies[word] === 0) return undefined;
      accumulator.addOccurrences(
        tokens,
        positions.slice(firstPlaces[word], firstPlaces[word + 1]),
        args.window,
      );
      return accumulator.takeRow();
    }
    await writeRun(args.path, words, rowAt, { periods });
  }),
);
