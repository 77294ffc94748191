import { type Partition, readPartition } from '../counts/partition.ts';
import { readVocabulary } from '../counts/vocabulary.ts';
import { defineJob } from '../jobs/job.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import { rowUnpacker } from '../kernels/count-rows.ts';
import { Projection } from '../kernels/projection.ts';
import { unitVector } from '../vectors/rows.ts';
import { writeVectorRows } from './scratch-files.ts';
import { wordKeys } from './word-keys.ts';

interface Args {
  partition: Partition;
  vocabulary: string;
  words: number;
  dimensions: number;
  seed: number;
  path: string;
}

/** Writes the unit vectors of a partition's words, projected from the raw counts. */
export default defineJob('reduce/plain', ({ partition, vocabulary, words, dimensions, seed, path }: Args) =>
  withHeap(async (heap) => {
    const projection = new Projection(heap);
    const unpack = rowUnpacker(heap, 2 * words);
    const keys = heap.copy(wordKeys(readVocabulary(vocabulary).words, words));
    async function* vectors(): AsyncGenerator<Float32Array> {
      for await (const rows of readPartition(partition)) {
        const part = new Float32Array(rows.length * dimensions);
        for (const [index, row] of rows.entries()) {
          part.set(
            unitVector(projection.projectOnSigns(unpack(row), keys, seed, dimensions)),
            index * dimensions,
          );
        }
        yield part;
      }
    }
    await writeVectorRows(path, vectors());
  }),
);
