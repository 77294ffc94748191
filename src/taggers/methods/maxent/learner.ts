// A maximum-entropy Markov model: softmax regression from a token's features and the tag before it.

import { under } from '../../../base/named-arrays.ts';
import { Heap } from '../../../kernels/heap.ts';
import { Matrix } from '../../../kernels/matrix.ts';
import { NetworkKernels } from '../../../kernels/network.ts';
import { storeWords } from '../../../vectors/word-list.ts';
import { DenseLattice } from '../../decoding/dense-lattice.ts';
import { FeatureSet, shiftIds } from '../../features/feature-set.ts';
import { wordOf } from '../../features/word.ts';
import { emptyByteRows, roundRows } from '../../model/byte-rows.ts';
import { sparseRows } from '../../model/sparse-rows.ts';
import { runBatches } from '../../training/batch-epoch.ts';
import { MAX_PIECE_TOKENS, type Tokens } from '../../training/examples.ts';
import type { Learner, TrainingSetup } from '../../training/learner.ts';
import { MAXENT_SETTINGS, type MaxentSettings } from './method.ts';

const MAX_DENSE_TAGS = 127;
const FIRST_SUM_OF_SQUARES = 0.1;

function resolveSettings({ epochs, learningRate, examples }: TrainingSetup): MaxentSettings {
  const usual = MAXENT_SETTINGS.schedule;
  const schedule = {
    ...usual,
    epochs: epochs ?? usual.epochs,
    learningRate: learningRate ?? usual.learningRate,
  };
  return { ...MAXENT_SETTINGS, schedule, ...(examples.tags.length > MAX_DENSE_TAGS && { sparse: true }) };
}

export function createMaxentLearner(setup: TrainingSetup): Learner {
  const settings = resolveSettings(setup);
  const { epochs, batchTokens } = settings.schedule;
  const { forms, tags, tokens } = setup.examples;
  const words = forms.map((form) => wordOf(form, setup.text));
  const features = FeatureSet.learn(settings.features, words);
  const formRows = settings.features.map((_, template) => features.rowsOf(template, words));

  const heap = new Heap();
  const kernels = new NetworkKernels(heap);
  const capacity = batchTokens + MAX_PIECE_TOKENS;
  const lattice = new DenseLattice(kernels, tags.length, capacity, false);
  // After the features' rows come those of the tag before, and of the start of a sentence.
  const table = Matrix.reserve(heap, features.size + tags.length + 1, lattice.scores.columns);
  const squares = heap.reserve('f32', table.rows);
  const mask = Matrix.reserve(heap, 1, table.columns);
  const slots = Array.from({ length: formRows.length + 1 }, () => heap.reserve('i32', capacity));
  const losses = new Float64Array(capacity);
  squares.view().fill(FIRST_SUM_OF_SQUARES);
  mask.fill(() => 1);

  /** Returns the loss. */
  function learnFrom({ ids, gold, starts }: Tokens, rate: number): number {
    const length = starts[starts.length - 1];
    for (const [template, { offset }] of settings.features.entries()) {
      const rows = slots[template].view();
      shiftIds(rows, ids, starts, offset);
      for (let token = 0; token < length; token++) rows[token] = formRows[template][rows[token]];
    }
    const earlierTags = slots[formRows.length].view();
    for (let token = 1; token < length; token++) earlierTags[token] = features.size + gold[token - 1];
    for (const start of starts) earlierTags[start] = features.size + tags.length;
    const scores = lattice.scores.rowRange(0, length);
    kernels.clear(scores);
    for (const rows of slots) kernels.gather(scores, table, rows);
    lattice.differentiate(starts, gold, losses.fill(0));
    for (const rows of slots)
      kernels.adagrad(table, squares, lattice.probabilities.rowRange(0, length), rows, mask, rate);
    return losses.reduce((sum, loss) => sum + loss, 0);
  }

  return {
    settings,
    epochs,
    state: () => ({ table: table.cells.view(), squares: squares.view() }),
    runEpoch: (epoch, _runner, advance) =>
      runBatches(tokens, { ...settings.schedule, seed: setup.seed }, epoch, advance, learnFrom),
    store() {
      const rows = emptyByteRows(features.size, table.columns);
      roundRows(rows, 0, table.rowRange(0, features.size));
      const transitions = table.rowRange(features.size, table.rows).read();
      return {
        ...storeWords('features', features.values),
        ...under('rows', settings.sparse ? sparseRows(rows) : rows),
        transitions,
      };
    },
  };
}
