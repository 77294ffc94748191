import { defineJob } from '../jobs/job.ts';
import type { Range } from '../jobs/ranges.ts';
import { withHeap } from '../jobs/thread-heap.ts';
import { Projection } from '../kernels/projection.ts';
import { readSlabs, readWeights, type WeightBlock, writeSlabs } from './scratch-files.ts';

interface Args {
  blocks: WeightBlock[];
  band: Range;
  /** How much each row of the band counts. */
  emphases: Float32Array;
  columns: Range;
  basis: string;
  path: string;
}

/** Writes `Hᵀ E H B`, for the rows `H` of one band, their emphases `E`, and some columns `B` of the basis. */
export default defineJob('reduce/power-step', ({ blocks, band, emphases, columns, basis, path }: Args) =>
  withHeap(async (heap) => {
    const projection = new Projection(heap);
    const matrix = readSlabs(heap, basis, columns);
    const sum = projection.zeros(matrix.height, matrix.width);
    for (const block of blocks) {
      heap.scoped(() => {
        const rows = readWeights(heap, block, band);
        const product = projection.multiply(rows, matrix);
        const first = Math.max(0, block.start - band.start);
        projection.scaleRows(product, emphases.subarray(first, first + product.height));
        projection.addTransposedProduct(rows, product, sum);
      });
    }
    await writeSlabs(path, sum);
  }),
);
