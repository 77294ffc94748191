import { describe, expect, test } from 'vitest';
import { randomStream } from '../../../src/kernels/random.ts';
import { NeuralLearner } from '../../../src/taggers/methods/neural/learner.ts';
import { resolveSettings } from '../../../src/taggers/methods/neural/presets.ts';
import { prepare } from '../../../src/taggers/training/prepared-corpus.ts';
import { ThreadTeam } from '../../../src/taggers/training/thread-team.ts';
import { inflectedSentences, TEXT, toySentences, toyVectors } from '../toy-language.js';

/** A longer one crosses the bend of too many ReLUs. */
const STEP = 5e-4;

/** At a pace of zero, a step finds the loss and its gradients and changes nothing. Dropout stays on. */
function lossOf({ trainer, data }) {
  const totals = trainer.totals.view().fill(0);
  trainer.runStep(new ThreadTeam(trainer.counters.view().fill(0), 2, 1), data, [0, 1, 2, 3, 4, 5], 1, 0);
  return totals[0];
}

/** Compares slopes along a direction that gives every cell a part, and leans towards the gradient. */
function expectSlope(training, values, gradients, name) {
  const random = randomStream(3);
  const start = values.read();
  const norm = Math.sqrt(gradients.reduce((sum, gradient) => sum + gradient ** 2, 0));
  const direction = gradients.map(
    (gradient) => gradient / norm + (2 * random() - 1) / Math.sqrt(start.length),
  );
  const lossAt = (distance) => {
    values.write(start.map((value, cell) => value + distance * direction[cell]));
    return lossOf(training);
  };
  const measured = (lossAt(STEP) - lossAt(-STEP)) / (2 * STEP);
  values.write(start);
  const derived = gradients.reduce((sum, gradient, cell) => sum + gradient * direction[cell], 0);
  expect(norm, name).toBeGreaterThan(0.01);
  expect(Math.abs(measured - derived) / norm, name).toBeLessThan(0.01);
}

/** A second gold column: whether the token's place in the corpus is odd. */
const parity = {
  name: 'parity',
  lattice: { tags: 2, hasTransitions: false },
  answersOf: ({ tokens }) => tokens.ids.map((_, place) => place % 2),
};

describe.each([
  ['default', 'default', toySentences],
  ['factored outputs', 'default', inflectedSentences],
  ['two layers of LSTM', 'default', toySentences, { depth: 2 }],
  ['a second output', 'default', toySentences, {}, parity],
  ['an output that reads one LSTM', 'default', toySentences, {}, { ...parity, reads: 'leftward' }],
  ['accurate', 'accurate', toySentences],
  ['wc', 'wc', toySentences],
  ['scs', 'scs', toySentences],
  ['scsr', 'scsr', toySentences],
])('under %s, finite differences match', (_, preset, sentences, changes = {}, column = undefined) => {
  const { examples, analyser } = prepare(sentences(6), {});
  const setup = { examples, analyser, text: TEXT, seed: 1, preset, vectors: toyVectors() };
  const settings = { ...resolveSettings(setup), ...changes };
  // The gradient takes the perturbation as given, where a finite difference would see it move.
  settings.schedule = { ...settings.schedule, perturbation: 0 };
  const { trainer, curriculum } = new NeuralLearner(setup, settings, column ? [column] : []);
  const training = { trainer, data: curriculum.epoch(0) };
  const { parameters } = trainer.space;
  const table = trainer.embedding.values;
  const random = randomStream(2);
  const transitions = parameters.find(({ name }) => name === 'transitions').values;
  transitions.fill(
    () => random() - 0.5,
    transitions.rows,
    settings.factored ? transitions.rows : examples.tags.length,
  );
  table.fill(() => 0.2 * (random() - 0.5));

  test('the gradient of each layer', () => {
    const learned = parameters.filter(({ moments }) => moments);
    expect(learned.some(({ name }) => name === 'leftward2Input')).toBe(settings.depth === 2);
    for (const { name, values, moments } of learned) {
      lossOf(training);
      expectSlope(training, values, moments.gradients.read(), name);
    }
  });

  test('the gradient of the rows of words and features', () => {
    lossOf(training);
    const { batch } = trainer;
    const ofInputs = trainer.inputs.gradients.read();
    const gradients = new Float32Array(table.rows * table.columns);
    for (const rows of batch.slotRows) {
      for (const [form, row] of rows.view().subarray(0, batch.forms).entries()) {
        for (let column = 0; row >= 0 && column < table.columns; column++) {
          gradients[row * table.columns + column] += ofInputs[form * table.columns + column];
        }
      }
    }
    expectSlope(training, table, gradients, 'table');
  });
});
