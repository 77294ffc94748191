import type { Arrays } from '../../../../base/named-arrays.ts';
import type { Block } from '../../../../kernels/heap.ts';
import { type Matrix, paddedColumns } from '../../../../kernels/matrix.ts';
import type { Indices } from '../../../../kernels/network.ts';
import type { Batch } from '../batch.ts';
import type { TrainingPlan } from '../plan.ts';
import { type Layer, type Parameter, type Rows, rowsOf, type Tensor } from './layer.ts';
import { Weights } from './weights.ts';
import { spreadFor, type Workspace } from './workspace.ts';

/** Features that have columns of their own start as large as the word vectors beside them. */
const OWN_COLUMNS_SPREAD = 0.5;

/** A form's input in training: a linear map of its given vector, plus a row of the table from each slot. */
export class Embedding implements Layer, Parameter {
  readonly name = 'table';
  readonly values: Matrix;
  readonly updates: Parameter['updates'];
  /** The given vector of each word of the vocabulary. */
  readonly vectors: { values: Block<'i8'>; scales: Block<'f32'> };
  readonly map: Matrix;
  /** AdaGrad's sum for each row. */
  readonly #squares: Block<'f32'>;
  readonly #batchVectors: Matrix;

  constructor(
    private readonly space: Workspace,
    { settings, slots, vectors, dropRates }: TrainingPlan,
    private readonly batch: Batch,
    private readonly output: Tensor,
  ) {
    const { kernels } = space;
    const tableRows = dropRates.length;
    const { inputs, wordColumns, schedule } = settings;
    this.values = space.matrix(tableRows, inputs);
    this.vectors = {
      values: kernels.heap.reserve('i8', vectors.count * paddedColumns(vectors.columns)),
      scales: kernels.heap.reserve('f32', vectors.count),
    };
    this.map = space.matrix(vectors.columns, inputs);
    this.#squares = kernels.heap.reserve('f32', tableRows);
    this.#batchVectors = space.matrix(space.capacity.form, vectors.columns);
    space.atStart(() => this.#squares.view().fill(schedule.rowDamping));
    space.parameters.push(this);

    const isMapped = settings.words === 'mapped';
    if (isMapped) {
      new Weights(space, 'map', this.map, {
        per: 'form',
        inputs: this.#batchVectors,
        outputGradients: output.gradients,
      });
      space.randomise(this.map, spreadFor(4 * vectors.columns), vectors.columns, inputs);
    } else
      space.atStart(() => this.map.fill((row, column) => Number(row === column), wordColumns, wordColumns));

    this.updates = slots.map(({ noisyRows, columns: [start, end] }, slot) => {
      const mask = space.matrix(1, inputs);
      space.atStart(() => mask.cells.view().fill(1, start, end));
      for (const row of noisyRows)
        space.randomise(
          this.values.rowRange(row, row + 1).columnRange(start, end),
          OWN_COLUMNS_SPREAD,
          1,
          end - start,
        );
      return ({ pace, rows: { form } }) => {
        const gradients = output.gradients.rowRange(0, form);
        kernels.adagrad(
          this.values,
          this.#squares,
          gradients,
          batch.slotRows[slot],
          mask,
          pace * schedule.rowRate,
        );
      };
    });
  }

  /** Writes the mapped vectors of some words to `sums`, by way of `scratch`. */
  mapVectors(sums: Matrix, scratch: Matrix, words: Indices): void {
    const { kernels } = this.space;
    kernels.clear(scratch);
    kernels.gatherBytes(scratch, this.vectors.values, this.vectors.scales, words);
    kernels.multiply(sums, scratch, this.map);
  }

  forward(rows: Rows): void {
    const sums = rowsOf(this.output.values, rows);
    this.mapVectors(sums, rowsOf(this.#batchVectors, rows), this.batch.vectorRows.slice(rows.start));
    for (const slot of this.batch.slotRows)
      this.space.kernels.gather(sums, this.values, slot.slice(rows.start));
  }

  /** Nothing lies below it. */
  backward(): void {}

  state(): Arrays {
    return { values: this.values.cells.view(), squares: this.#squares.view() };
  }
}
