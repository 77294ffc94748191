import type { Matrix } from '../../../../kernels/matrix.ts';
import { GATES, TRACE_PARTS } from '../../../../kernels/network.ts';
import { columnsOf, type Layer, type SentenceRows, type Tensor } from './layer.ts';
import { Weights } from './weights.ts';
import { spreadFor, type Workspace } from './workspace.ts';

/** Fills an LSTM's gates with what each token adds to them. */
export type Feed = (gates: Tensor, name: string) => Layer<SentenceRows>[];

function lstm(
  space: Workspace,
  name: string,
  step: 1 | -1,
  feed: Feed,
  states: Tensor,
): Layer<SentenceRows>[] {
  const { kernels } = space;
  const { units } = states;
  const trace = space.matrix(space.capacity.token, TRACE_PARTS * units);
  // The backward pass turns the gates into their gradients.
  const gates = trace.columnRange(0, GATES * units);
  const feeding = feed({ per: 'token', units: gates.columns, values: gates, gradients: gates }, name);
  const weights = new Weights(space, name, space.matrix(units, gates.columns), {
    per: 'token',
    inputs: trace.columnRange((TRACE_PARTS - 1) * units, trace.columns),
    outputGradients: gates,
  });
  space.randomise(weights.values, spreadFor(units), units, gates.columns);
  const eachSentence = (
    starts: Int32Array,
    of: Matrix,
    visit: (trace: Matrix, own: Matrix) => void,
  ): void => {
    for (let next = 1; next < starts.length; next++)
      visit(trace.rowRange(starts[next - 1], starts[next]), of.rowRange(starts[next - 1], starts[next]));
  };
  const recurrence: Layer<SentenceRows> = {
    forward: ({ starts }) =>
      eachSentence(starts, states.values, (trace, own) => kernels.recur(trace, own, weights.factor, step)),
    backward: ({ starts }) =>
      eachSentence(starts, states.gradients, (trace, own) =>
        kernels.recurBackward(trace, own, weights.values, step),
      ),
  };
  return [...feeding, recurrence];
}

/** An LSTM each way, whose states stand side by side. `suffix` sets its weights' names apart from another's. */
export function biLstm(space: Workspace, feed: Feed, states: Tensor, suffix = ''): Layer<SentenceRows>[] {
  const units = states.units / 2;
  return [
    ...lstm(space, `rightward${suffix}`, 1, feed, columnsOf(states, 0, units)),
    ...lstm(space, `leftward${suffix}`, -1, feed, columnsOf(states, units, units)),
  ];
}
