// inputs ─▶ projections ─▶ the window's sum ───────▶ hidden ─▶ scores
//                       └▶ an LSTM each way ─▶ states ┘
// A projection is all that one form adds to the hidden layer, from each place in the window, and to the LSTMs'
// gates. It needs no context, so it is computed once for each distinct form, and that is most of the work.
import { Matrix, paddedColumns } from '../../kernels/matrix.ts';
import { GATES, type Indices, type NetworkKernels, TRACE_PARTS } from '../../kernels/network.ts';
import { type RoundedMatrix, roundMatrix } from '../../kernels/rounded-matrix.ts';
import { shiftIds } from '../features.ts';
import type { Lattice } from '../lattice.ts';
import type { Architecture } from './settings.ts';

export type WeightName =
  | 'projection'
  | 'projectionBias'
  | 'rightward'
  | 'leftward'
  | 'context'
  | 'output'
  | 'outputBias'
  | 'transitions';

/** What turns the network's outputs into tags, or into a loss. */
export type Head = Pick<
  Lattice,
  'scores' | 'probabilities' | 'transitions' | 'refresh' | 'decode' | 'differentiate' | 'transitionGradient'
>;

/** The LSTM that runs one way. */
export interface Direction {
  name: 'rightward' | 'leftward';
  step: 1 | -1;
  trace: Matrix;
  /** Its columns of a matrix shaped like the projections, or like the states. */
  gatesOf(projections: Matrix): Matrix;
  statesOf(states: Matrix): Matrix;
}

/** Drops cells of a layer's rows, which begin at token `first` of the batch. */
export type Dropout = (layer: 'states' | 'hidden', values: Matrix, first: number) => void;

const MULTIPLIED = ['projection', 'rightward', 'leftward', 'context', 'output'] as const;

export class Network {
  readonly weights: Record<WeightName, Matrix>;
  /** For each place in the window, the row of the projections that each token sees there. */
  readonly window: Indices[];
  readonly centre: Indices;
  readonly directions: Direction[];
  readonly states: Matrix;
  readonly hidden: Matrix;
  /** What the forward pass multiplies by: the weights, or once frozen their rounded copies. */
  readonly #factors: Record<(typeof MULTIPLIED)[number], Matrix | RoundedMatrix>;

  constructor(
    readonly kernels: NetworkKernels,
    readonly architecture: Architecture,
    readonly lattice: Head,
  ) {
    const { inputs, window, recurrent, hidden } = architecture;
    const tokens = lattice.scores.rows;
    const matrix = (rows: number, columns: number): Matrix => Matrix.reserve(kernels.heap, rows, columns);
    const gates = GATES * recurrent;
    const windowColumns = window * paddedColumns(hidden);
    this.window = Array.from({ length: window }, () => kernels.heap.reserve('i32', tokens));
    this.centre = this.window[window >> 1];
    this.states = matrix(tokens, 2 * recurrent);
    this.hidden = matrix(tokens, hidden);
    this.directions = (recurrent > 0 ? [0, 1] : []).map((index) => ({
      name: index ? 'leftward' : 'rightward',
      step: index ? -1 : 1,
      trace: matrix(tokens, TRACE_PARTS * recurrent),
      gatesOf: (of) => of.columnRange(windowColumns + index * gates, windowColumns + (index + 1) * gates),
      statesOf: (of) => of.columnRange(index * recurrent, (index + 1) * recurrent),
    }));
    this.weights = {
      projection: matrix(paddedColumns(inputs), windowColumns + 2 * gates),
      projectionBias: matrix(1, windowColumns + 2 * gates),
      rightward: matrix(recurrent, gates),
      leftward: matrix(recurrent, gates),
      context: matrix(2 * recurrent, hidden),
      output: matrix(paddedColumns(hidden), this.lattice.scores.columns),
      outputBias: matrix(1, this.lattice.scores.columns),
      transitions: this.lattice.transitions,
    };
    this.#factors = { ...this.weights };
  }

  /** Makes the forward pass faster, and deaf to any later change of the weights. */
  freeze(): void {
    for (const name of MULTIPLIED) this.#factors[name] = roundMatrix(this.kernels.heap, this.weights[name]);
    this.lattice.refresh();
  }

  project(projections: Matrix, inputs: Matrix): void {
    this.kernels.multiply(projections, inputs, this.#factors.projection, this.weights.projectionBias);
  }

  /** The columns of the projections for one place in the window. */
  placeOf(projections: Matrix, place: number): Matrix {
    return projections.columnRange(place * this.hidden.columns, (place + 1) * this.hidden.columns);
  }

  /** The rows of a direction's gates for some tokens. */
  gates({ trace }: Direction, start: number, end: number): Matrix {
    return trace.rowRange(start, end).columnRange(0, GATES * this.architecture.recurrent);
  }

  /** Fills the lattice's scores for some sentences, once `centre` holds their tokens' rows of `projections`. */
  score(projections: Matrix, starts: Int32Array, dropOut?: Dropout): void {
    const { kernels, weights } = this;
    const [start, end] = [starts[0], starts[starts.length - 1]];
    for (const direction of this.directions) {
      const gates = this.gates(direction, start, end);
      kernels.clear(gates);
      kernels.gather(gates, direction.gatesOf(projections), this.centre.slice(start));
      eachSentence(direction, this.states, starts, (trace, states) =>
        kernels.recur(trace, states, this.#factors[direction.name], direction.step),
      );
    }
    const states = this.states.rowRange(start, end);
    const hidden = this.hidden.rowRange(start, end);
    dropOut?.('states', states, start);
    kernels.multiply(hidden, states, this.#factors.context);
    for (const [place, rows] of this.window.entries()) {
      shiftIds(rows.view(), this.centre.view(), starts, place - (this.window.length >> 1));
      kernels.gather(hidden, this.placeOf(projections, place), rows.slice(start));
    }
    kernels.activate(hidden, this.architecture.activation);
    dropOut?.('hidden', hidden, start);
    const scores = this.lattice.scores.rowRange(start, end);
    kernels.multiply(scores, hidden, this.#factors.output, weights.outputBias);
  }
}

/** Visits each sentence's rows of a direction's trace, and of its columns of `states`. */
export function eachSentence(
  { trace, statesOf }: Direction,
  states: Matrix,
  starts: Int32Array,
  visit: (trace: Matrix, states: Matrix) => void,
): void {
  const own = statesOf(states);
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    const start = starts[sentence];
    const end = starts[sentence + 1];
    visit(trace.rowRange(start, end), own.rowRange(start, end));
  }
}
