import type { Arrays } from '../../../../base/named-arrays.ts';
import type { Matrix } from '../../../../kernels/matrix.ts';
import type { Moments } from '../../../../kernels/network.ts';
import { type RoundedMatrix, roundMatrix } from '../../../../kernels/rounded-matrix.ts';
import type { OptimiserStep, Parameter, Tensor } from './layer.ts';
import type { Learning, Workspace } from './workspace.ts';

/** About so many weights make one thread's task. */
const TILE_ROWS = 32;
const TILE_COLUMNS = 192;

/** Where the gradient of some weights comes from: the product that they are a factor of, or a function. */
export type GradientSource =
  { per: Tensor['per']; inputs: Matrix; outputGradients: Matrix } | ((gradients: Matrix) => void);

/** A matrix that Adam learns, and that a model stores under its name. */
export class Weights implements Parameter {
  readonly updates: Parameter['updates'] = [];
  readonly moments?: Moments;
  #rounded?: RoundedMatrix;

  constructor(
    private readonly space: Workspace,
    readonly name: string,
    readonly values: Matrix,
    source: GradientSource,
  ) {
    space.parameters.push(this);
    if (!space.learning || values.rows === 0) return;
    const alike = (): Matrix => space.matrix(values.rows, values.columns);
    const moments = { values, gradients: alike(), means: alike(), squares: alike() };
    this.moments = moments;
    if (typeof source === 'function') this.#addUpdate(moments, () => source(moments.gradients));
    else this.#addTiles(moments, source);
  }

  state(): Arrays {
    if (!this.moments) return {};
    const { values, means, squares } = this.moments;
    return { values: values.cells.view(), means: means.cells.view(), squares: squares.cells.view() };
  }

  /** What the forward pass multiplies by: in tagging a rounded copy, which is faster. */
  get factor(): Matrix | RoundedMatrix {
    if (this.space.learning) return this.values;
    this.#rounded ??= roundMatrix(this.space.kernels.heap, this.values);
    return this.#rounded;
  }

  #addUpdate(tile: Moments, differentiate: (step: OptimiserStep) => void): void {
    const { kernels, learning } = this.space;
    const { learningRate, weightDecay } = (learning as Learning).schedule;
    this.updates.push((step) => {
      differentiate(step);
      kernels.adam(tile, step.pace * learningRate, weightDecay, step.number);
    });
  }

  #addTiles(
    whole: Moments,
    { per, inputs, outputGradients }: Extract<GradientSource, { per: string }>,
  ): void {
    const { rows, columns } = whole.values;
    for (let left = 0; left < columns; left += TILE_COLUMNS) {
      for (let top = 0; top < rows; top += TILE_ROWS) {
        const [bottom, right] = [Math.min(rows, top + TILE_ROWS), Math.min(columns, left + TILE_COLUMNS)];
        const cut = (part: keyof Moments): Matrix =>
          whole[part].rowRange(top, bottom).columnRange(left, right);
        const tile = {
          values: cut('values'),
          gradients: cut('gradients'),
          means: cut('means'),
          squares: cut('squares'),
        };
        const [from, to] = [inputs.columnRange(top, bottom), outputGradients.columnRange(left, right)];
        this.#addUpdate(tile, (step) =>
          this.space.kernels.transposeMultiply(tile.gradients, from, to.rowRange(0, step.rows[per])),
        );
      }
    }
  }
}
