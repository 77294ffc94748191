// A step is a series of phases, which threads share out. Every number is computed by one thread in a fixed order,
// however the phases are divided, so the weights are the same on any number of threads.
import type { Block, Heap } from '../../kernels/heap.ts';
import { Matrix } from '../../kernels/matrix.ts';
import { type Moments, NetworkKernels } from '../../kernels/network.ts';
import { randomStream } from '../../kernels/random.ts';
import { EDGES } from '../features.ts';
import { Lattice } from '../lattice.ts';
import { type Crew, countersFor } from '../training/crew.ts';
import { MAX_PIECE_TOKENS } from '../training/examples.ts';
import { Batch } from './batch.ts';
import { FactoredLattice } from './factored-lattice.ts';
import { type Dropout, eachSentence, Network, type WeightName } from './network.ts';
import type { Plan } from './plan.ts';
import { cutIntoTiles, type Tile, withMoments } from './tiles.ts';

/** A batch has too little work to keep more threads than this busy. */
export const MAX_THREADS = 16;
const LAYER_KEYS = { inputs: 1, states: 2, hidden: 3 };

/** The memory of a training. Making one writes nothing, so each thread makes its own over the shared heap. */
export class Trainer {
  readonly kernels: NetworkKernels;
  readonly network: Network;
  readonly batch: Batch;
  /** The rows of features and words, AdaGrad's sum for each, and the columns that each slot may change. */
  readonly table: Matrix;
  readonly rowSquares: Block<'f32'>;
  readonly masks: Matrix;
  readonly vectors: Matrix;
  /** What a bias multiplies. */
  readonly ones: Matrix;
  readonly parameters: Record<WeightName | 'map', Moments>;
  readonly counters: Block<'i32'>;
  /** The epoch's loss, and the tokens done so far. */
  readonly totals: Block<'f64'>;
  readonly gradients: Record<'inputs' | 'projections' | 'states' | 'hidden', Matrix>;
  /** A row for each distinct form of the batch. */
  readonly forms: Record<'vectors' | 'inputs' | 'projections', Matrix>;
  readonly #losses: Block<'f64'>;
  readonly #tiles: Tile[];
  #step = 0;

  constructor(
    heap: Heap,
    readonly plan: Plan,
  ) {
    const { settings, vectors, factored } = plan;
    const matrix = (rows: number, columns: number): Matrix => Matrix.reserve(heap, rows, columns);
    const alike = ({ rows, columns }: Matrix): Matrix => matrix(rows, columns);
    const tokens = settings.schedule.batchTokens + MAX_PIECE_TOKENS;
    this.kernels = new NetworkKernels(heap);
    const head = factored
      ? new FactoredLattice(heap, factored.factors, tokens, factored.candidates)
      : new Lattice(this.kernels, plan.tags, tokens, settings.transitions);
    this.network = new Network(this.kernels, settings, head);
    const { weights, centre, states, hidden } = this.network;
    this.batch = new Batch(heap, plan, centre);
    this.table = matrix(plan.tableRows, settings.inputs);
    this.rowSquares = heap.reserve('f32', plan.tableRows);
    this.masks = matrix(plan.slots.length, settings.inputs);
    this.vectors = matrix(vectors.count, vectors.columns);
    this.ones = matrix(tokens + EDGES, 1);
    this.totals = heap.reserve('f64', 2);
    this.#losses = heap.reserve('f64', tokens);
    const inputs = matrix(tokens + EDGES, settings.inputs);
    const projections = matrix(tokens + EDGES, weights.projection.columns);
    this.forms = { vectors: matrix(tokens + EDGES, vectors.columns), inputs, projections };
    this.gradients = {
      inputs: alike(inputs),
      projections: alike(projections),
      states: alike(states),
      hidden: alike(hidden),
    };
    const all = Object.entries({ ...weights, map: matrix(vectors.columns, settings.inputs) });
    this.parameters = Object.fromEntries(
      all.map(([name, values]) => [name, withMoments(this.kernels, values)]),
    ) as Trainer['parameters'];
    this.#tiles = cutIntoTiles(this);
    this.counters = heap.reserve(
      'i32',
      countersFor(this.#tiles.length + plan.slots.length + 4 * MAX_THREADS),
    );
  }

  /** Learns from some sentences, at `pace` times the schedule's rates. */
  runStep(crew: Crew, sentences: readonly number[], step: number, pace: number): void {
    const { batch, kernels, plan } = this;
    const { learningRate, rowRate, weightDecay, perturbation } = plan.settings.schedule;
    const parts = crew.threads > 1 ? crew.threads * 2 : 1;
    this.#step = step;
    crew.share(1, () => {
      batch.fill(sentences, step);
      this.network.lattice.refresh();
    });
    const byForms = (task: (start: number, end: number) => void): void =>
      crew.divide(parts, () => batch.forms, task);
    const bySentences = (): void =>
      crew.divide(
        parts * 2,
        () => sentences.length,
        (start, end) => this.#differentiate(start, end),
      );
    byForms((start, end) => this.#project(start, end));
    bySentences();
    if (perturbation > 0) {
      byForms((start, end) => this.#perturb(start, end));
      bySentences();
    }
    byForms((start, end) => this.#differentiateForms(start, end));
    crew.share(this.#tiles.length + plan.slots.length + 1, (task) => {
      const slot = task - this.#tiles.length;
      if (slot < 0) {
        this.#tiles[task].differentiate();
        kernels.adam(this.#tiles[task], pace * learningRate, weightDecay, step);
      } else if (slot < plan.slots.length) {
        const gradients = this.gradients.inputs.rowRange(0, batch.forms);
        const mask = this.masks.rowRange(slot, slot + 1);
        kernels.adagrad(this.table, this.rowSquares, gradients, batch.slotRows[slot], mask, pace * rowRate);
      } else {
        const totals = this.totals.view();
        for (const loss of this.#losses.view().subarray(0, sentences.length)) totals[0] += loss;
        totals[1] += batch.tokens;
      }
    });
  }

  #dropOut(layer: keyof typeof LAYER_KEYS, values: Matrix, first: number): void {
    const key = randomStream(this.plan.seed, this.#step, LAYER_KEYS[layer])() * 2 ** 32;
    this.kernels.dropOut(values, this.plan.settings.schedule.dropout[layer], key + first);
  }

  #project(start: number, end: number): void {
    const { kernels, batch } = this;
    const vectors = this.forms.vectors.rowRange(start, end);
    const inputs = this.forms.inputs.rowRange(start, end);
    kernels.clear(vectors);
    kernels.gather(vectors, this.vectors, batch.vectorRows.slice(start));
    kernels.multiply(inputs, vectors, this.parameters.map.values);
    for (const rows of batch.slotRows) kernels.gather(inputs, this.table, rows.slice(start));
    this.#dropOut('inputs', inputs, start);
    this.network.project(this.forms.projections.rowRange(start, end), inputs);
  }

  /** Some sentences: forward to the loss, and back to the hidden layer's sums and the gates. */
  #differentiate(firstSentence: number, endSentence: number): void {
    const { kernels, network, batch } = this;
    const { weights, lattice } = network;
    const { activation, schedule } = this.plan.settings;
    const starts = batch.starts.subarray(firstSentence, endSentence + 1);
    const [start, end] = [starts[0], starts[starts.length - 1]];
    const dropOut: Dropout = (layer, values, first) => this.#dropOut(layer, values, first);
    network.score(this.forms.projections, starts, dropOut);
    lattice.differentiate(starts, batch.gold.view(), this.#losses.view().subarray(firstSentence));
    const hidden = this.gradients.hidden.rowRange(start, end);
    kernels.multiplyTransposed(hidden, lattice.probabilities.rowRange(start, end), weights.output);
    dropOut('hidden', hidden, start);
    kernels.activationGradient(
      hidden,
      network.hidden.rowRange(start, end),
      activation,
      schedule.dropout.hidden,
    );
    const states = this.gradients.states.rowRange(start, end);
    kernels.multiplyTransposed(states, hidden, weights.context);
    dropOut('states', states, start);
    for (const direction of network.directions)
      eachSentence(direction, this.gradients.states, starts, (trace, own) =>
        kernels.recurBackward(trace, own, weights[direction.name], direction.step),
      );
  }

  /** Some forms: collects what their tokens passed back, and takes it on to the inputs. */
  #differentiateForms(start: number, end: number): void {
    const { kernels, network } = this;
    const { tokens } = this.batch;
    const projections = this.gradients.projections.rowRange(start, end);
    const inputs = this.gradients.inputs.rowRange(start, end);
    kernels.clear(projections);
    for (const [place, rows] of network.window.entries()) {
      kernels.scatter(
        network.placeOf(projections, place),
        start,
        this.gradients.hidden.rowRange(0, tokens),
        rows,
      );
    }
    for (const direction of network.directions) {
      kernels.scatter(
        direction.gatesOf(projections),
        start,
        network.gates(direction, 0, tokens),
        network.centre,
      );
    }
    kernels.multiplyTransposed(inputs, projections, network.weights.projection);
    this.#dropOut('inputs', inputs, start);
  }

  /** Adversarial training (Goodfellow et al. 2015): some forms' inputs take a step up their gradient. */
  #perturb(start: number, end: number): void {
    const inputs = this.forms.inputs.rowRange(start, end);
    this.#differentiateForms(start, end);
    this.kernels.perturb(
      inputs,
      this.gradients.inputs.rowRange(start, end),
      this.plan.settings.schedule.perturbation,
    );
    this.network.project(this.forms.projections.rowRange(start, end), inputs);
  }
}
