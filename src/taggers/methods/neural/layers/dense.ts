import type { Matrix } from '../../../../kernels/matrix.ts';
import { type Layer, rowsOf, type Tensor } from './layer.ts';
import { Weights } from './weights.ts';
import { spreadFor, type Workspace } from './workspace.ts';

export interface DenseLayer extends Layer {
  weights: Weights;
  bias?: Weights;
}

/** output = input × weights + bias. The weights start as zeros, which suits a layer whose readers set their own. */
export function linear(
  space: Workspace,
  name: string,
  input: Tensor,
  output: Tensor,
  hasBias: boolean,
): DenseLayer {
  const { kernels, learning } = space;
  const weightsOn = (name: string, inputs: Matrix, rows: number): Weights =>
    new Weights(space, name, space.matrix(rows, output.values.columns), {
      per: input.per,
      inputs,
      outputGradients: output.gradients,
    });
  const weights = weightsOn(name, input.values, input.values.columns);
  const ones = space.matrix(hasBias && learning ? input.values.rows : 0, 1);
  space.atStart(() => ones.fill(() => 1));
  const bias = hasBias ? weightsOn(`${name}Bias`, ones, 1) : undefined;
  return {
    weights,
    bias,
    forward(rows) {
      kernels.multiply(rowsOf(output.values, rows), rowsOf(input.values, rows), weights.factor, bias?.values);
      if (learning) kernels.clear(rowsOf(input.gradients, rows));
    },
    backward: (rows) =>
      kernels.addTransposedProduct(
        rowsOf(input.gradients, rows),
        rowsOf(output.gradients, rows),
        weights.values,
      ),
  };
}

/** The same, starting from random weights. */
export function dense(
  space: Workspace,
  name: string,
  input: Tensor,
  output: Tensor,
  hasBias = true,
): DenseLayer {
  const layer = linear(space, name, input, output, hasBias);
  space.randomise(layer.weights.values, spreadFor(input.units), input.units, output.units);
  return layer;
}
