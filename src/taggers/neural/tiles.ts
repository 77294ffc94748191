import { Matrix } from '../../kernels/matrix.ts';
import { type Moments, type NetworkKernels, TRACE_PARTS } from '../../kernels/network.ts';
import type { WeightName } from './network.ts';
import type { Trainer } from './trainer.ts';

/** About so many weights make one thread's task. */
const TILE_ROWS = 32;
const TILE_COLUMNS = 192;

/** A rectangle of a layer's weights, which one thread differentiates and updates. */
export interface Tile extends Moments {
  differentiate(): void;
}

export function withMoments(kernels: NetworkKernels, values: Matrix): Moments {
  const alike = (): Matrix => Matrix.reserve(kernels.heap, values.rows, values.columns);
  return { values, gradients: alike(), means: alike(), squares: alike() };
}

/** Cuts up the weights of a layer that multiplies the first `count()` rows of `inputs` by them. */
function tilesOf(
  kernels: NetworkKernels,
  weights: Moments,
  inputs: Matrix,
  outputGradients: Matrix,
  count: () => number,
): Tile[] {
  const { rows, columns } = weights.values;
  const tiles: Tile[] = [];
  for (let left = 0; left < columns; left += TILE_COLUMNS) {
    for (let top = 0; top < rows; top += TILE_ROWS) {
      const [bottom, right] = [Math.min(rows, top + TILE_ROWS), Math.min(columns, left + TILE_COLUMNS)];
      const cut = (matrix: Matrix): Matrix => matrix.rowRange(top, bottom).columnRange(left, right);
      const gradients = cut(weights.gradients);
      const [from, to] = [inputs.columnRange(top, bottom), outputGradients.columnRange(left, right)];
      tiles.push({
        values: cut(weights.values),
        gradients,
        means: cut(weights.means),
        squares: cut(weights.squares),
        differentiate: () => kernels.transposeMultiply(gradients, from, to.rowRange(0, count())),
      });
    }
  }
  return tiles;
}

/** Every weight that is learned, the costliest tiles first. */
export function cutIntoTiles(trainer: Trainer): Tile[] {
  const { kernels, network, batch, parameters, gradients, ones } = trainer;
  const { lattice } = network;
  const { recurrent, words } = trainer.plan.settings;
  const byForm = (name: WeightName | 'map', inputs: Matrix, outputs: Matrix): Tile[] =>
    tilesOf(kernels, parameters[name], inputs, outputs, () => batch.forms);
  const byToken = (name: WeightName, inputs: Matrix, outputs: Matrix): Tile[] =>
    tilesOf(kernels, parameters[name], inputs, outputs, () => batch.tokens);
  const { transitions } = parameters;
  const differentiate = (): void =>
    lattice.transitionGradient(transitions.gradients, batch.starts, batch.gold.view());
  return [
    ...byForm('projection', trainer.forms.inputs, gradients.projections),
    ...network.directions.flatMap(({ name, trace }) =>
      byToken(name, trace.columnRange((TRACE_PARTS - 1) * recurrent, trace.columns), trace),
    ),
    ...byToken('context', network.states, gradients.hidden),
    ...(words === 'mapped' ? byForm('map', trainer.forms.vectors, gradients.inputs) : []),
    ...byToken('output', network.hidden, lattice.probabilities),
    ...(transitions.values.rows > 0 ? [{ ...transitions, differentiate }] : []),
    ...byForm('projectionBias', ones, gradients.projections),
    ...byToken('outputBias', ones, lattice.probabilities),
  ];
}
