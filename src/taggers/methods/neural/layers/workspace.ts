import { Matrix } from '../../../../kernels/matrix.ts';
import type { Indices, NetworkKernels } from '../../../../kernels/network.ts';
import { randomStream } from '../../../../kernels/random.ts';
import type { Schedule } from '../method.ts';
import type { Parameter, Tensor } from './layer.ts';

const INITIAL_KEY = -1;

/** What layers need of a training. */
export interface Learning {
  schedule: Schedule;
  seed: number;
  /** The step under way. */
  step: number;
}

/**
 * The memory that a network's layers lay themselves out in. Making layers writes nothing there, so each thread
 * of a training makes its own over one shared heap.
 */
export class Workspace {
  readonly parameters: Parameter[] = [];
  /** Each token's row among the forms. */
  readonly formOfToken: Indices;
  readonly #initialisers: ((random: () => number) => void)[] = [];

  constructor(
    readonly kernels: NetworkKernels,
    /** The most rows of each kind. */
    readonly capacity: Record<Tensor['per'], number>,
    readonly learning?: Learning,
  ) {
    this.formOfToken = this.indices();
  }

  matrix(rows: number, columns: number): Matrix {
    return Matrix.reserve(this.kernels.heap, rows, columns);
  }

  indices(per: Tensor['per'] = 'token'): Indices {
    return this.kernels.heap.reserve('i32', this.capacity[per]);
  }

  tensor(per: Tensor['per'], units: number, moreRows = 0): Tensor {
    const values = this.matrix(this.capacity[per] + moreRows, units);
    return { per, units, values, gradients: this.learning ? this.matrix(values.rows, units) : values };
  }

  /** Leaves a write for `initialise`. */
  atStart(write: (random: () => number) => void): void {
    this.#initialisers.push(write);
  }

  /** Starts the first cells of a matrix as noise. Padding stays zero, which keeps its gradients zero too. */
  randomise(matrix: Matrix, spread: number, rows: number, columns: number): void {
    this.atStart((random) => matrix.fill(() => (2 * random() - 1) * Math.sqrt(3) * spread, rows, columns));
  }

  /** Sets the first weights; one thread does this, once. */
  initialise(seed: number): void {
    const random = randomStream(seed, INITIAL_KEY);
    for (const write of this.#initialisers) write(random);
  }
}

/** The spread of weights that keeps a sum of so many inputs as large as they are. */
export const spreadFor = (inputs: number): number => 1 / Math.sqrt(inputs);
