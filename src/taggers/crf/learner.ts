import { randomStream } from '../../kernels/random.ts';
import { usable } from '../candidates/columns.ts';
import { Drill } from '../candidates/drill.ts';
import { rowsFor, Sheet } from '../candidates/sheet.ts';
import { runBatches } from '../training/batch-epoch.ts';
import { MAX_PIECE_TOKENS } from '../training/examples.ts';
import type { Learner, Lesson } from '../training/learner.ts';
import { type CrfMethod, constrained, tiered } from './methods.ts';
import { CONSTRAINED, type CrfSettings, TIERED } from './settings.ts';
import { HashedWeights } from './weights.ts';

const BATCH_TOKENS = 256;
const WEIGHTS_PER_TOKEN = 8;
const [MIN_BITS, MAX_BITS] = [16, 24];
/** A smaller corpus gets more epochs, up to three times as many. */
const AMPLE_TOKENS = 400_000;

function createLearner(
  name: string,
  method: CrfMethod,
  usual: Omit<CrfSettings, 'bits'>,
  lesson: Lesson,
): Learner {
  const drill = new Drill(lesson);
  const { tiers, tokens } = drill;
  const { length } = tokens.ids;
  const {
    epochs = Math.round(usual.schedule.epochs * Math.max(1, Math.min(3, Math.sqrt(AMPLE_TOKENS / length)))),
    learningRate = usual.schedule.learningRate,
    seed,
  } = lesson;
  const { dropout } = usual.schedule;
  const settings: CrfSettings = {
    bits: Math.max(MIN_BITS, Math.min(MAX_BITS, Math.ceil(Math.log2(length * WEIGHTS_PER_TOKEN)))),
    ...usable(usual, tiers),
    schedule: { epochs, learningRate, dropout },
  };
  const weights = HashedWeights.zeros(settings.bits);
  const capacity = BATCH_TOKENS + MAX_PIECE_TOKENS;
  const sheet = new Sheet(tiers, rowsFor(capacity, capacity));
  const pass = method(sheet, settings, weights);
  const gold = new Int32Array(sheet.capacity);
  const confidences = new Float64Array(sheet.capacity);

  return {
    record: { method: name, tags: lesson.examples.tags, settings },
    epochs,
    state: () => ({ values: weights.values, squares: weights.squares }),
    runEpoch(epoch, _runner, advance) {
      const random = randomStream(seed, epoch, 1);
      const drops = (): boolean => random() < dropout;
      const schedule = { epochs, learningRate, seed, batchTokens: BATCH_TOKENS };
      return runBatches(tokens, schedule, epoch, advance, (batch, rate) => {
        drill.fill(sheet, gold, batch);
        return pass(confidences.fill(0), { gold, rate, drops });
      });
    },
    store: () => weights.store(),
  };
}

export const createTieredCrf = (lesson: Lesson): Learner =>
  createLearner('tiered-crf', tiered, TIERED, lesson);
export const createConstrainedCrf = (lesson: Lesson): Learner =>
  createLearner('constrained-crf', constrained, CONSTRAINED, lesson);
