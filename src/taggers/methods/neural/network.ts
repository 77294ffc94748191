// inputs ─▶ projections ─▶ the window's sum ─────────────────▶ hidden ─▶ outputs
//                       └▶ an LSTM each way, in layers ─▶ states ┘

import { paddedColumns } from '../../../kernels/matrix.ts';
import { GATES } from '../../../kernels/network.ts';
import { activation, dropout } from './layers/activation.ts';
import { dense } from './layers/dense.ts';
import { columnsOf, type Layer, type SentenceRows, type Tensor } from './layers/layer.ts';
import { biLstm, type Feed } from './layers/lstm.ts';
import { type Output, output } from './layers/output.ts';
import { lookUp, Projection, zeros } from './layers/projection.ts';
import type { Workspace } from './layers/workspace.ts';
import type { NeuralSettings } from './method.ts';

/** With no vectors every input starts as zero, and a ReLU at zero passes no gradient. */
const BIAS_SPREAD = 0.05;
/** Each dropout's own randomness; further layers of states take the keys after these. */
export const DROPOUT_KEYS = { inputs: 1, states: 2, hidden: 3 };

export interface Network {
  /** From a form's input to its projection. */
  formLayers: Layer[];
  projections: Tensor;
  /** From there to the outputs. */
  tokenLayers: Layer<SentenceRows>[];
}

const projectionColumns = ({ window, hidden, recurrent }: NeuralSettings): number =>
  window * paddedColumns(hidden) + 2 * GATES * recurrent;

/** The projections get `cachedForms` rows beyond those of a batch. */
export function composeNetwork(
  space: Workspace,
  settings: NeuralSettings,
  inputs: Tensor,
  outputs: Output[],
  cachedForms = 0,
): Network {
  const { window, recurrent, depth = 1, schedule } = settings;
  const hidden = space.tensor('token', settings.hidden);
  const projection = new Projection(
    space,
    inputs,
    space.tensor('form', projectionColumns(settings), cachedForms),
  );
  const places = Array.from({ length: window }, (_, place) =>
    lookUp(space, projection.take(hidden.units, window, BIAS_SPREAD), hidden, place - (window >> 1)),
  );

  const recurrence: Layer<SentenceRows>[] = [];
  let states = space.tensor('token', 0);
  for (let level = 0; recurrent > 0 && level < depth; level++) {
    const below = states;
    const feed: Feed = (gates, name) =>
      level === 0
        ? [zeros(space, gates), lookUp(space, projection.take(gates.units), gates)]
        : [dense(space, `${name}Input`, below, gates)];
    states = space.tensor('token', 2 * recurrent);
    recurrence.push(
      ...biLstm(space, feed, states, level > 0 ? `${level + 1}` : ''),
      dropout(space, states, schedule.dropout.states, DROPOUT_KEYS.states + 2 * level),
    );
  }

  const sourceOf = ({ reads }: Output): Tensor =>
    reads ? columnsOf(states, reads === 'leftward' ? recurrent : 0, recurrent) : hidden;
  return {
    formLayers: [projection.layer],
    projections: projection.output,
    tokenLayers: [
      ...recurrence,
      dense(space, 'context', states, hidden, false),
      ...places,
      activation(space, hidden, settings.activation, schedule.dropout.hidden),
      dropout(space, hidden, schedule.dropout.hidden, DROPOUT_KEYS.hidden),
      ...outputs.flatMap((column) => output(space, sourceOf(column), column)),
    ],
  };
}
