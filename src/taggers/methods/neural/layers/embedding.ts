import type { Arrays } from '../../../../base/named-arrays.ts';
import type { Block } from '../../../../kernels/heap.ts';
import type { Matrix } from '../../../../kernels/matrix.ts';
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
  /** The given vectors of the corpus's words. */
  readonly vectors: Matrix;
  readonly map: Matrix;
  /** AdaGrad's sum for each row. */
  readonly #squares: Block<'f32'>;
  readonly #batchVectors: Matrix;

  constructor(
    private readonly space: Workspace,
    { settings, slots, vectors, tableRows, firstWordRow }: TrainingPlan,
    private readonly batch: Batch,
    private readonly output: Tensor,
  ) {
    const { kernels } = space;
    const { inputs, wordColumns, schedule } = settings;
    this.values = space.matrix(tableRows, inputs);
    this.vectors = space.matrix(vectors.count, vectors.columns);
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

    this.updates = slots.map(({ rows, columns: [start, end] }, slot) => {
      const mask = space.matrix(1, inputs);
      space.atStart(() => mask.cells.view().fill(1, start, end));
      for (const row of isMapped ? [] : new Set(rows.filter((row) => row < firstWordRow)))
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

  forward(rows: Rows): void {
    const { kernels } = this.space;
    const [vectors, sums] = [rowsOf(this.#batchVectors, rows), rowsOf(this.output.values, rows)];
    kernels.clear(vectors);
    kernels.gather(vectors, this.vectors, this.batch.vectorRows.slice(rows.start));
    kernels.multiply(sums, vectors, this.map);
    for (const slot of this.batch.slotRows) kernels.gather(sums, this.values, slot.slice(rows.start));
  }

  /** Nothing lies below it. */
  backward(): void {}

  state(): Arrays {
    return { values: this.values.cells.view(), squares: this.#squares.view() };
  }
}
