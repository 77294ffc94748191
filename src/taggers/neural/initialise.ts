import { randomStream } from '../../kernels/random.ts';
import type { Trainer } from './trainer.ts';

/** Features that have columns of their own start as large as the word vectors beside them. */
const OWN_COLUMNS_SPREAD = 0.5;
/** With no vectors every input starts as zero, and a ReLU at zero passes no gradient. */
const BIAS_SPREAD = 0.05;
const INITIAL_KEY = -1;

/** Sets the first weights. Padding stays zero, which keeps its gradients zero too. */
export function initialise(trainer: Trainer, featureRows: number): void {
  const { plan, network, parameters, table } = trainer;
  const { inputs, hidden, recurrent, window, words, wordColumns, schedule } = plan.settings;
  const { weights } = network;
  const random = randomStream(plan.seed, INITIAL_KEY);
  const noise = (spread: number) => (): number => (2 * random() - 1) * Math.sqrt(3) * spread;
  const scaled = (fanIn: number): (() => number) => noise(1 / Math.sqrt(fanIn));

  for (let place = 0; place < window; place++) {
    network.placeOf(weights.projection, place).fill(scaled(window * inputs), inputs, hidden);
    network.placeOf(weights.projectionBias, place).fill(noise(BIAS_SPREAD), 1, hidden);
  }
  for (const { name, gatesOf } of network.directions) {
    gatesOf(weights.projection).fill(scaled(inputs), inputs);
    weights[name].fill(scaled(recurrent));
  }
  weights.context.fill(scaled(2 * recurrent), 2 * recurrent, hidden);
  weights.output.fill(scaled(hidden), hidden, plan.factored ? weights.output.columns : plan.tags);
  const map = parameters.map.values;
  if (words === 'mapped') map.fill(scaled(4 * map.rows), map.rows, inputs);
  else map.fill((row, column) => Number(row === column), wordColumns, wordColumns);

  const cells = table.cells.view();
  const spread = noise(OWN_COLUMNS_SPREAD);
  for (const [slot, { rows, columns }] of plan.slots.entries()) {
    trainer.masks.cells.view().fill(1, ...columns.map((column) => slot * trainer.masks.stride + column));
    for (const row of words === 'mapped' ? [] : new Set(rows)) {
      if (row >= featureRows) continue;
      for (let column = columns[0]; column < columns[1]; column++)
        cells[row * table.stride + column] = spread();
    }
  }
  trainer.rowSquares.view().fill(schedule.rowDamping);
  trainer.ones.fill(() => 1);
}
