import { defineJob } from '../jobs/job.ts';
import type { Range } from '../jobs/ranges.ts';
import { keptInHeap } from '../jobs/thread-heap.ts';
import { Projection, type SparseRows } from '../kernels/projection.ts';
import { readSlabs, readWeights, type WeightBlock } from './scratch-files.ts';

interface Args {
  blocks: WeightBlock[];
  band: Range;
  /** How much each row of the band counts. */
  emphases: Float32Array;
  matrix: string;
  /** Every step reads the same rows, so a thread keeps this many bytes of them. */
  keptBytes: number;
  /** What is kept serves only the run of this name. */
  run: string;
}

/** `Hᵀ E H B` in slabs, for the rows `H` of one band, their emphases `E`, and a matrix `B`. */
export default defineJob(
  'reduce/product',
  ({ blocks, band, emphases, matrix: path, keptBytes, run }: Args) => {
    const { projection, kept } = keptInHeap(run, Number.POSITIVE_INFINITY, (heap) => ({
      projection: new Projection(heap),
      kept: new Map<string, SparseRows>(),
    }));
    const { heap } = projection;
    const nameOf = (block: WeightBlock): string => `${block.start} ${band.start}`;
    for (const block of blocks) {
      if (heap.usedBytes < keptBytes && !kept.has(nameOf(block)))
        kept.set(nameOf(block), readWeights(heap, block, band));
    }
    return heap.scoped(() => {
      const matrix = readSlabs(heap, path);
      const sum = projection.zeros(matrix.height, matrix.width);
      for (const block of blocks) {
        heap.scoped(() => {
          const rows = kept.get(nameOf(block)) ?? readWeights(heap, block, band);
          const product = projection.multiply(rows, matrix);
          const first = Math.max(0, block.start - band.start);
          projection.scaleRows(product, emphases.subarray(first, first + product.height));
          projection.addTransposedProduct(rows, product, sum);
        });
      }
      return sum.values.view().slice();
    });
  },
  ({ buffer }) => [buffer],
);
