import { defineJob } from '../jobs/job.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import { Projection } from '../kernels/projection.ts';
import { readSlabs, readWeights, type WeightBlock, writeVectorRows } from './scratch-files.ts';

interface Args {
  blocks: WeightBlock[];
  basis: string;
  dimensions: number;
  path: string;
}

/** Writes the vectors of some blocks: their weighted rows times the final basis. */
export default defineJob('reduce/project', ({ blocks, basis, dimensions, path }: Args) =>
  withHeap(async (heap) => {
    const projection = new Projection(heap);
    const matrix = readSlabs(heap, basis);
    function* vectors(): Generator<Float32Array> {
      for (const block of blocks) {
        const release = heap.mark();
        yield projection.rows(projection.multiply(readWeights(heap, block), matrix), dimensions).view();
        release();
      }
    }
    await writeVectorRows(path, vectors());
  }),
);
