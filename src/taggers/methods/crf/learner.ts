import { randomStream } from '../../../kernels/random.ts';
import { SparseLinearModel } from '../../../kernels/sparse-linear.ts';
import { usable } from '../../features/table/columns.ts';
import { rowsFor, TokenTable } from '../../features/table/token-table.ts';
import { runBatches } from '../../training/batch-epoch.ts';
import { CandidateCorpus } from '../../training/candidate-corpus.ts';
import { MAX_PIECE_TOKENS } from '../../training/examples.ts';
import type { Learner, TrainingSetup } from '../../training/learner.ts';
import type { CrfSettings } from './method.ts';
import { PASSES } from './passes.ts';

const DAMPING = 1;
const BATCH_TOKENS = 256;
const WEIGHTS_PER_TOKEN = 8;
const [MIN_BITS, MAX_BITS] = [16, 24];
/** A smaller corpus gets more epochs, up to three times as many. */
const AMPLE_TOKENS = 400_000;

export function createCrfLearner(
  kind: keyof typeof PASSES,
  usual: Omit<CrfSettings, 'bits'>,
  setup: TrainingSetup,
): Learner {
  const corpus = new CandidateCorpus(setup);
  const { tiers, tokens } = corpus;
  const { length } = tokens.ids;
  const {
    epochs = Math.round(usual.schedule.epochs * Math.max(1, Math.min(3, Math.sqrt(AMPLE_TOKENS / length)))),
    learningRate = usual.schedule.learningRate,
    seed,
  } = setup;
  const { dropout } = usual.schedule;
  const settings: CrfSettings = {
    bits: Math.max(MIN_BITS, Math.min(MAX_BITS, Math.ceil(Math.log2(length * WEIGHTS_PER_TOKEN)))),
    ...usable(usual, tiers),
    schedule: { epochs, learningRate, dropout },
  };
  const weights = SparseLinearModel.zeros(2 ** settings.bits, DAMPING);
  const capacity = BATCH_TOKENS + MAX_PIECE_TOKENS;
  const table = new TokenTable(tiers, rowsFor(capacity, capacity));
  const pass = PASSES[kind](table, settings, weights);
  const gold = new Int32Array(table.capacity);
  const confidences = new Float64Array(table.capacity);

  return {
    settings,
    epochs,
    state: () => ({ values: weights.values, squares: weights.squares }),
    runEpoch(epoch, _runner, advance) {
      const random = randomStream(seed, epoch, 1);
      const drops = (): boolean => random() < dropout;
      const schedule = { epochs, learningRate, seed, batchTokens: BATCH_TOKENS };
      return runBatches(tokens, schedule, epoch, advance, (batch, rate) => {
        corpus.fill(table, gold, batch);
        return pass(confidences.fill(0), { gold, rate, drops });
      });
    },
    store: () => weights.toBytes(),
  };
}
