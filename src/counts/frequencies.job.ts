import { defineJob } from '../jobs/job.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import { ABSENT, type Shard, WordTable } from '../kernels/word-table.ts';
import { readDictionary, readFormDictionary } from './segment.ts';
import { countedForms, pickWords, type Vocabulary } from './vocabulary.ts';

const READERS = { words: readDictionary, forms: readFormDictionary };

interface Args {
  of: keyof typeof READERS;
  segments: string[];
  shard: Shard;
  foldDigits: boolean;
  minCount: number;
  memory: number;
}

/** Sums the frequencies of one shard's words and keeps the frequent ones, or gives up if they overflow. */
export default defineJob(
  'counts/frequencies',
  ({ of, segments, shard, foldDigits, minCount, memory }: Args) =>
    withHeap((heap): Vocabulary | null => {
      const table = new WordTable(heap);
      let sums = new Float64Array(0);
      for (const path of segments) {
        // A table that grows takes as much memory again.
        if (heap.usedBytes > memory / 2) return null;
        const { words, frequencies } = READERS[of](path);
        if (sums.length < table.size + frequencies.length) {
          const larger = new Float64Array(2 * table.size + frequencies.length);
          larger.set(sums);
          sums = larger;
        }
        let localId = 1;
        for (const piece of table.add(countedForms(words, foldDigits), shard)) {
          const ids = piece.view();
          for (let index = 0; index < ids.length; index++, localId++) {
            if (ids[index] !== ABSENT) sums[ids[index]] += frequencies[localId];
          }
        }
      }
      const frequencies = sums.subarray(1, table.size);
      const frequent: number[] = [];
      for (let word = 0; word < frequencies.length; word++)
        if (frequencies[word] >= minCount) frequent.push(word);
      return pickWords({ words: table.words(), frequencies }, Uint32Array.from(frequent));
    }),
);
