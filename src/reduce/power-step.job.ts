import { defineJob } from '../jobs/job.ts';
import type { Range } from '../jobs/ranges.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import { Projection } from '../kernels/projection.ts';
import { readSlabs, readWeights, type WeightBlock, writeSlabs } from './scratch-files.ts';

interface Args {
  blocks: WeightBlock[];
  band: Range;
  columns: Range;
  basis: string;
  path: string;
}

/** Writes `Hᵀ(H B)`, for the rows `H` of one band and some columns `B` of the basis. */
export default defineJob('reduce/power-step', ({ blocks, band, columns, basis, path }: Args) =>
  withHeap(async (heap) => {
    const projection = new Projection(heap);
    const matrix = readSlabs(heap, basis, columns);
    const sum = projection.zeros(matrix.height, matrix.width);
    for (const block of blocks) {
      heap.scoped(() => {
        const rows = readWeights(heap, block, band);
        projection.addTransposedProduct(rows, projection.multiply(rows, matrix), sum);
      });
    }
    await writeSlabs(path, sum);
  }),
);
