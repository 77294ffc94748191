// A step is a series of phases, which threads share out. Every number is computed by one thread in a fixed order,
// however the phases are divided, so the weights are the same on any number of threads.

import type { Block, Heap } from '../../../kernels/heap.ts';
import { NetworkKernels } from '../../../kernels/network.ts';
import type { FactoredLattice } from '../../decoding/factored-lattice.ts';
import { EDGES } from '../../features/feature-set.ts';
import { MAX_PIECE_TOKENS } from '../../training/examples.ts';
import { countersFor, type ThreadTeam } from '../../training/thread-team.ts';
import { Batch } from './batch.ts';
import { dropout } from './layers/activation.ts';
import { Embedding } from './layers/embedding.ts';
import {
  type Layer,
  type Parameter,
  type Rows,
  rowsOf,
  runBackward,
  runForward,
  type SentenceRows,
  sentenceRows,
  type Tensor,
} from './layers/layer.ts';
import { type Lattice, openLattice } from './layers/output.ts';
import { type Learning, Workspace } from './layers/workspace.ts';
import { composeNetwork, DROPOUT_KEYS, type Network } from './network.ts';
import type { EpochData, TrainingPlan } from './plan.ts';

/** A batch has too little work to keep more threads than this busy. */
export const MAX_THREADS = 16;

/** The layers of a training, as one thread sees them in the shared heap. */
export class Trainer {
  readonly space: Workspace;
  readonly batch: Batch;
  readonly embedding: Embedding;
  readonly inputs: Tensor;
  readonly counters: Block<'i32'>;
  /** The epoch's loss, and the tokens done so far. */
  readonly totals: Block<'f64'>;
  readonly #learning: Learning;
  readonly #lattices: Lattice[];
  readonly #network: Network;
  readonly #formLayers: Layer[];
  readonly #updates: Parameter['updates'];
  #data?: EpochData;

  constructor(
    heap: Heap,
    readonly plan: TrainingPlan,
  ) {
    const { settings, seed, targets } = plan;
    const { schedule } = settings;
    const tokens = schedule.batchTokens + MAX_PIECE_TOKENS;
    this.#learning = { schedule, seed, step: 0 };
    const space = new Workspace(
      new NetworkKernels(heap),
      { token: tokens, form: tokens + EDGES },
      this.#learning,
    );
    const batch = new Batch(space, plan);
    const outputs = targets.map((target, place) => ({
      ...target,
      lattice: openLattice(space, target.lattice),
      gold: { batch, answers: () => (this.#data as EpochData).answers[place] },
    }));
    this.space = space;
    this.batch = batch;
    this.inputs = space.tensor('form', settings.inputs);
    this.#lattices = outputs.map(({ lattice }) => lattice);
    this.#network = composeNetwork(space, settings, this.inputs, outputs);
    this.embedding = new Embedding(space, plan, batch, this.inputs);
    this.#formLayers = [
      this.embedding,
      dropout(space, this.inputs, schedule.dropout.inputs, DROPOUT_KEYS.inputs),
      ...this.#network.formLayers,
    ];
    this.#updates = [...space.parameters.flatMap(({ updates }) => updates), () => this.#addToTotals()];
    this.totals = heap.reserve('f64', 2);
    this.counters = heap.reserve('i32', countersFor(this.#updates.length + 4 * MAX_THREADS));
  }

  /** Learns from some sentences, at `pace` times the schedule's rates. */
  runStep(team: ThreadTeam, data: EpochData, sentences: readonly number[], step: number, pace: number): void {
    const { batch } = this;
    const parts = team.threads > 1 ? team.threads * 2 : 1;
    const byForms = (task: (forms: Rows) => void): void =>
      team.divide(
        parts,
        () => batch.forms,
        (start, end) => task({ start, end }),
      );
    const differentiateSentences = (): void =>
      team.divide(
        parts * 2,
        () => sentences.length,
        (first, end) => this.#differentiateTokens(sentenceRows(batch.starts.subarray(first, end + 1))),
      );
    this.#learning.step = step;
    this.#data = data;
    if (data.candidates) (this.#lattices[0] as FactoredLattice).candidates = data.candidates;
    team.share(1, () => {
      batch.fill(data, sentences, step);
      for (const lattice of this.#lattices) lattice.refresh();
    });
    byForms((forms) => runForward(this.#formLayers, forms));
    differentiateSentences();
    if (this.#learning.schedule.perturbation > 0) {
      byForms((forms) => this.#perturb(forms));
      differentiateSentences();
    }
    byForms((forms) => this.#differentiateForms(forms));
    team.share(this.#updates.length, (task) =>
      this.#updates[task]({ number: step, pace, rows: { form: batch.forms, token: batch.tokens } }),
    );
  }

  #differentiateTokens(rows: SentenceRows): void {
    this.batch.losses.view().fill(0, rows.start, rows.end);
    runForward(this.#network.tokenLayers, rows);
    runBackward(this.#network.tokenLayers, rows);
  }

  #differentiateForms(forms: Rows): void {
    for (const layer of this.#network.tokenLayers) layer.collect?.(forms, this.batch.tokens);
    runBackward(this.#formLayers, forms);
  }

  /** Adversarial training (Goodfellow et al. 2015): some forms' inputs take a step up their gradient. */
  #perturb(forms: Rows): void {
    const { values, gradients } = this.inputs;
    this.#differentiateForms(forms);
    this.space.kernels.perturb(
      rowsOf(values, forms),
      rowsOf(gradients, forms),
      this.#learning.schedule.perturbation,
    );
    runForward(this.#network.formLayers, forms);
  }

  #addToTotals(): void {
    const { losses, tokens } = this.batch;
    const totals = this.totals.view();
    for (const loss of losses.view().subarray(0, tokens)) totals[0] += loss;
    totals[1] += tokens;
  }
}
