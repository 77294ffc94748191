// Block Lanczos: the leading eigenvectors of a large symmetric matrix, known only by its products. Each step multiplies
// the newest block and makes the next from what is new in the product. The eigenvectors are mixed from all blocks.
import { join } from 'node:path';
import { numberedPath } from '../io/numbered-path.ts';
import { checkpoint, type StageContext } from '../jobs/stage.ts';
import type { Projection, Slabs } from '../kernels/projection.ts';
import { eigenpairs } from './eigen.ts';
import { readSlabs, writeSlabs } from './scratch-files.ts';
import { keyedMatrix } from './word-keys.ts';

/** Narrow blocks converge in the fewest products, and wide ones in the fewest passes over the matrix. */
export const BLOCK_WIDTH = 32;
/** Below these shares of the largest, single precision leaves only rounding noise. */
const NOISE = { direction: 2e-7, eigenvalue: 3e-6 };
/** Where less than this share of a vector is new, scaling it up leaves errors that matter. */
const SAFE_SHARE = 1e-3;

/** Enough for two seeds to agree on nearly all neighbours; a small matrix is spanned whole sooner. */
export const stepsFor = (count: number, size: number): number =>
  Math.ceil(Math.min(2.6 * count + 90, size + BLOCK_WIDTH) / BLOCK_WIDTH);

export interface Eigenproblem {
  /** One for each row of the matrix. */
  keys: Uint32Array;
  seed: number;
  /** The matrix times the block in a file. */
  multiply(block: string): Promise<Slabs>;
}

/** A product's coordinates in the block before its own, if there is one, and in its own. */
type Coordinates = Float32Array[][];

/** Blocks lie in files, so memory does not grow with their number and a run can resume at any step. */
export class Lanczos {
  constructor(
    private readonly projection: Projection,
    private readonly problem: Eigenproblem,
    private readonly context: Pick<StageContext, 'scratch' | 'isExpendable'>,
  ) {}

  /** Up to `count` eigenvalues above zero, highest first, and their vectors as columns. */
  async solve(count: number, onStep: () => void): Promise<{ values: number[]; vectors: Slabs }> {
    const { projection, problem } = this;
    const steps = stepsFor(count, problem.keys.length);
    const release = projection.heap.mark();
    await writeSlabs(this.#path(0), this.#newBlock(projection.zeros(problem.keys.length, BLOCK_WIDTH), 0, 0));
    const coordinates: Coordinates[] = [];
    for (let step = 0; step < steps; step++) {
      release();
      coordinates.push(
        await checkpoint(this.context, `step-${step}`, () => this.#step(step, step === steps - 1)),
      );
      onStep();
    }
    release();
    return this.#combine(coordinates, count);
  }

  #path(block: number): string {
    return numberedPath(join(this.context.scratch, 'blocks'), block);
  }

  async #step(step: number, isLast: boolean): Promise<Coordinates> {
    const product = await this.problem.multiply(this.#path(step));
    // The matrix is symmetric, so a product has no part in any older block.
    const coordinates = (step > 0 ? [step - 1, step] : [step]).map((block) => this.#remove(product, block));
    const scale = coordinates.flat().reduce((most, row) => Math.max(most, Math.hypot(...row)), 0);
    const next = isLast ? product : this.#newBlock(product, scale, step + 1);
    await writeSlabs(this.#path(step + 1), next);
    return coordinates;
  }

  /** Takes a block's part out of `matrix`, and returns the coordinates of that part. */
  #remove(matrix: Slabs, block: number): Float32Array[] {
    const { projection } = this;
    return projection.heap.scoped(() => {
      const columns = readSlabs(projection.heap, this.#path(block));
      const coordinates = projection.cross(columns, matrix);
      projection.addMixed(matrix, columns, coordinates, -1);
      return projection.table(coordinates);
    });
  }

  /** Orthonormal columns for the directions in which `matrix` is longer than `floor`, and then columns of zeros. */
  #orthonormal(matrix: Slabs, floor: number): { block: Slabs; lengths: number[] } {
    const { projection } = this;
    const gram = projection.gram(matrix);
    const axes = eigenpairs(projection.heap, BLOCK_WIDTH, (row, column) => gram[row][column]);
    const lengths = axes.map(({ value }) => Math.sqrt(value)).filter((length) => length > floor);
    const mixes = projection.matrix(BLOCK_WIDTH, BLOCK_WIDTH, (row, column) =>
      column < lengths.length ? axes[column].vector[row] / lengths[column] : 0,
    );
    return { block: projection.mix(matrix, mixes), lengths };
  }

  /** `residual` is what is left of a product of size `scale`. Where it lacks directions, random ones fill the block. */
  #newBlock(residual: Slabs, scale: number, index: number): Slabs {
    const { projection } = this;
    const { keys, seed } = this.problem;
    const { block, lengths } = this.#orthonormal(residual, NOISE.direction * scale);
    if (lengths.length < BLOCK_WIDTH) {
      const isGap = (row: number, column: number): number => Number(row === column && row >= lengths.length);
      const gaps = projection.matrix(BLOCK_WIDTH, BLOCK_WIDTH, isGap);
      const random = keyedMatrix(projection, keys, BLOCK_WIDTH, seed, index);
      projection.addMixed(block, random, gaps, 1 / Math.sqrt(keys.length));
    }
    // Rounding brings back the eigenvectors that have been found, and each product would multiply them.
    const clean = (matrix: Slabs): Slabs => {
      for (let older = 0; older < index; older++) this.#remove(matrix, older);
      return matrix;
    };
    if (lengths[BLOCK_WIDTH - 1] > SAFE_SHARE * Math.max(scale, lengths[0])) return clean(block);
    return clean(this.#orthonormal(clean(block), SAFE_SHARE).block);
  }

  #combine(coordinates: Coordinates[], count: number): { values: number[]; vectors: Slabs } {
    const { projection } = this;
    const steps = coordinates.length;
    const cell = (row: number, column: number): number => {
      const [step, block] = [Math.floor(row / BLOCK_WIDTH), Math.floor(column / BLOCK_WIDTH)];
      return coordinates[step].at(block - step - 1)?.[column % BLOCK_WIDTH][row % BLOCK_WIDTH] ?? 0;
    };
    const leading = eigenpairs(projection.heap, steps * BLOCK_WIDTH, cell, count);
    const pairs = leading.filter(({ value }) => value > NOISE.eigenvalue * leading[0].value);
    const vectors = projection.zeros(this.problem.keys.length, pairs.length);
    for (let block = 0; block <= steps; block++) {
      // Adding the last residual multiplies the vectors by the matrix once more, for nothing.
      const first = Math.min(block, steps - 1) * BLOCK_WIDTH;
      const share = (row: number, column: number): number =>
        pairs[column].vector[first + row] / (block === steps ? pairs[column].value : 1);
      projection.heap.scoped(() => {
        const mixes = projection.matrix(BLOCK_WIDTH, pairs.length, share);
        projection.addMixed(vectors, readSlabs(projection.heap, this.#path(block)), mixes);
      });
    }
    return { values: pairs.map(({ value }) => value), vectors };
  }
}
