import { type Matrix, paddedColumns } from '../../../../kernels/matrix.ts';
import { shiftIds } from '../../../features/feature-set.ts';
import { type DenseLayer, linear } from './dense.ts';
import { columnsOf, type Layer, rowsOf, type SentenceRows, type Tensor } from './layer.ts';
import type { Weights } from './weights.ts';
import { spreadFor, type Workspace } from './workspace.ts';

/**
 * All that one form adds to the layers above: to the hidden layer from each place in the window, and to the
 * LSTM's gates. It needs no context, so it is computed once for each distinct form, and that is most of the work.
 */
export class Projection {
  readonly layer: DenseLayer;
  #taken = 0;

  constructor(
    private readonly space: Workspace,
    private readonly input: Tensor,
    readonly output: Tensor,
  ) {
    this.layer = linear(space, 'projection', input, this.output, true);
  }

  /** The next columns, for a reader that adds up so many `forms`. */
  take(units: number, forms = 1, biasSpread = 0): Tensor {
    const { space, input, layer } = this;
    const start = this.#taken;
    this.#taken += paddedColumns(units);
    const own = ({ values }: Weights): Matrix => values.columnRange(start, this.#taken);
    space.randomise(own(layer.weights), spreadFor(forms * input.units), input.units, units);
    if (biasSpread > 0) space.randomise(own(layer.bias as Weights), biasSpread, 1, units);
    return columnsOf(this.output, start, units);
  }
}

/** Adds to each token's row of `output` the row of the form that stands `offset` places away, or of the edge. */
export function lookUp(space: Workspace, forms: Tensor, output: Tensor, offset = 0): Layer<SentenceRows> {
  const { kernels, formOfToken } = space;
  const places = offset === 0 ? formOfToken : space.indices();
  return {
    forward(rows) {
      if (offset !== 0) shiftIds(places.view(), formOfToken.view(), rows.starts, offset);
      kernels.gather(rowsOf(output.values, rows), forms.values, places.slice(rows.start));
    },
    backward() {},
    collect(rows, tokens) {
      const gradients = rowsOf(forms.gradients, rows);
      kernels.clear(gradients);
      kernels.scatter(gradients, rows.start, output.gradients.rowRange(0, tokens), places);
    },
  };
}

/** Readies a tensor for layers that add to it. */
export const zeros = ({ kernels }: Workspace, { values }: Tensor): Layer => ({
  forward: (rows) => kernels.clear(rowsOf(values, rows)),
  backward() {},
});
