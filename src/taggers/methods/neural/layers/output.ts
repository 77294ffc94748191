import { DenseLattice } from '../../../decoding/dense-lattice.ts';
import { FactoredLattice } from '../../../decoding/factored-lattice.ts';
import type { Batch } from '../batch.ts';
import type { LatticeShape, Target } from '../plan.ts';
import { dense } from './dense.ts';
import type { Layer, SentenceRows, Tensor } from './layer.ts';
import { Weights } from './weights.ts';
import type { Workspace } from './workspace.ts';

/** What turns a network's outputs into tags, or into a loss. */
export type Lattice = DenseLattice | FactoredLattice;

/** One column that a network predicts. */
export interface Output extends Omit<Target, 'lattice'> {
  lattice: Lattice;
  /** In training: the batch, and the right answer for each token of the epoch. */
  gold?: { batch: Batch; answers(): Int32Array };
}

/** Scores the answers, and starts the backward pass from their loss. */
export function output(
  space: Workspace,
  hidden: Tensor,
  { name, lattice, gold }: Output,
): Layer<SentenceRows>[] {
  const { scores, probabilities, outputs, transitions } = lattice;
  const scoring = dense(space, name, hidden, {
    per: 'token',
    units: outputs,
    values: scores,
    gradients: probabilities,
  });
  const answers = space.indices();
  new Weights(space, name === TAGS ? 'transitions' : `${name}Transitions`, transitions, (gradients) =>
    lattice.transitionGradient(gradients, gold?.batch.starts as Int32Array, answers.view()),
  );
  if (!gold) return [scoring];
  const loss: Layer<SentenceRows> = {
    forward({ start, end }) {
      const [own, all, places] = [answers.view(), gold.answers(), gold.batch.places.view()];
      for (let token = start; token < end; token++) own[token] = all[places[token]];
    },
    backward: ({ starts }) => lattice.differentiate(starts, answers.view(), gold.batch.losses.view()),
  };
  return [scoring, loss];
}

/** The name of the output that gives the tags. */
export const TAGS = 'output';

export const openLattice = ({ kernels, capacity }: Workspace, shape: LatticeShape): Lattice =>
  'factors' in shape
    ? new FactoredLattice(kernels.heap, shape.factors, capacity.token)
    : new DenseLattice(kernels, shape.tags, capacity.token, shape.hasTransitions, shape.banned);
