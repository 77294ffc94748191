import type { Matrix } from '../../../../kernels/matrix.ts';
import type { Activation } from '../../../../kernels/network.ts';
import { randomStream } from '../../../../kernels/random.ts';
import { type Layer, type Rows, rowsOf, type Tensor } from './layer.ts';
import type { Workspace } from './workspace.ts';

/** Zeroes cells at random while training. `key` sets its choices apart from another layer's. */
export function dropout({ kernels, learning }: Workspace, tensor: Tensor, rate: number, key: number): Layer {
  const drop = (matrix: Matrix, rows: Rows): void => {
    if (!learning) return;
    const choice = randomStream(learning.seed, learning.step, key)() * 2 ** 32;
    kernels.dropOut(rowsOf(matrix, rows), rate, choice + rows.start);
  };
  return { forward: (rows) => drop(tensor.values, rows), backward: (rows) => drop(tensor.gradients, rows) };
}

/** In place. Its slope is found from its outputs, so it must know the rate of any dropout that follows. */
export const activation = (
  { kernels }: Workspace,
  tensor: Tensor,
  kind: Activation,
  dropRate: number,
): Layer => ({
  forward: (rows) => kernels.activate(rowsOf(tensor.values, rows), kind),
  backward: (rows) =>
    kernels.activationGradient(rowsOf(tensor.gradients, rows), rowsOf(tensor.values, rows), kind, dropRate),
});
