// inputs ─▶ projections ─▶ the window's sum ───────▶ hidden ─▶ scores
//                       └▶ an LSTM each way ─▶ states ┘
// A projection is all that one form adds to the hidden layer, from each place in the window, and to the LSTMs'
// gates. It needs no context, so it is computed once for each distinct form, and that is most of the work.
import { Matrix, paddedColumns } from '../../kernels/matrix.ts';
import { GATES, type Indices, type NetworkKernels, TRACE_PARTS } from '../../kernels/network.ts';
import { shiftIds } from '../features.ts';
import { Lattice } from '../lattice.ts';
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

export class Network {
  readonly weights: Record<WeightName, Matrix>;
  readonly lattice: Lattice;
  /** For each place in the window, the row of the projections that each token sees there. */
  readonly window: Indices[];
  readonly centre: Indices;
  readonly directions: Direction[];
  readonly states: Matrix;
  readonly hidden: Matrix;

  constructor(
    readonly kernels: NetworkKernels,
    readonly architecture: Architecture,
    tags: number,
    tokens: number,
  ) {
    const { inputs, window, recurrent, hidden, transitions } = architecture;
    const matrix = (rows: number, columns: number): Matrix => Matrix.reserve(kernels.heap, rows, columns);
    const gates = GATES * recurrent;
    const windowColumns = window * paddedColumns(hidden);
    this.lattice = new Lattice(kernels, tags, tokens, transitions);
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
  }

  project(projections: Matrix, inputs: Matrix): void {
    const { projection, projectionBias } = this.weights;
    this.kernels.multiply(projections, inputs, projection, projectionBias.repeated(inputs.rows));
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
      this.eachSentence('recur', direction, this.states, starts);
    }
    const states = this.states.rowRange(start, end);
    const hidden = this.hidden.rowRange(start, end);
    dropOut?.('states', states, start);
    kernels.multiply(hidden, states, weights.context);
    for (const [place, rows] of this.window.entries()) {
      shiftIds(rows.view(), this.centre.view(), starts, place - (this.window.length >> 1));
      kernels.gather(hidden, this.placeOf(projections, place), rows.slice(start));
    }
    kernels.activate(hidden, this.architecture.activation);
    dropOut?.('hidden', hidden, start);
    const scores = this.lattice.scores.rowRange(start, end);
    kernels.multiply(scores, hidden, weights.output, weights.outputBias.repeated(scores.rows));
  }

  eachSentence(
    pass: 'recur' | 'recurBackward',
    direction: Direction,
    states: Matrix,
    starts: Int32Array,
  ): void {
    const { trace, name, step } = direction;
    const own = direction.statesOf(states);
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      const start = starts[sentence];
      const end = starts[sentence + 1];
      this.kernels[pass](trace.rowRange(start, end), own.rowRange(start, end), this.weights[name], step);
    }
  }
}
