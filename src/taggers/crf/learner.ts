import { setImmediate } from 'node:timers/promises';
import { randomStream } from '../../kernels/random.ts';
import { usable } from '../candidates/columns.ts';
import { Drill } from '../candidates/drill.ts';
import { rowsFor, Sheet } from '../candidates/sheet.ts';
import { copySentences, MAX_PIECE_TOKENS, shuffledBatches } from '../training/examples.ts';
import type { Learner, Lesson } from '../training/learner.ts';
import { type CrfMethod, constrained, tiered } from './methods.ts';
import { CONSTRAINED, type CrfSettings, TIERED } from './settings.ts';
import { HashedWeights } from './weights.ts';

const BATCH_TOKENS = 256;
const BATCHES_BETWEEN_REPORTS = 64;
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
  } = lesson;
  const { dropout } = usual.schedule;
  const settings: CrfSettings = {
    bits: Math.max(MIN_BITS, Math.min(MAX_BITS, Math.ceil(Math.log2(length * WEIGHTS_PER_TOKEN)))),
    templates: usable(usual.templates, tiers),
    attributeTemplates: usable(usual.attributeTemplates, tiers),
    schedule: { epochs, learningRate, dropout },
  };
  const weights = HashedWeights.zeros(settings.bits);
  const capacity = BATCH_TOKENS + MAX_PIECE_TOKENS;
  const sheet = new Sheet(tiers, rowsFor(capacity, capacity));
  const pass = method(sheet, settings, weights);
  const batch = {
    ids: new Int32Array(capacity),
    gold: new Int32Array(capacity),
    starts: new Int32Array(capacity + 1),
  };
  const gold = new Int32Array(sheet.capacity);
  const confidences = new Float64Array(sheet.capacity);

  return {
    record: { method: name, tags: lesson.examples.tags, settings },
    epochs,
    state: () => ({ values: weights.values, squares: weights.squares }),
    async runEpoch(epoch, _runner, advance) {
      const batches = shuffledBatches(tokens, BATCH_TOKENS, lesson.seed, epoch);
      const random = randomStream(lesson.seed, epoch, 1);
      const drops = (): boolean => random() < dropout;
      let loss = 0;
      for (const [index, sentences] of batches.entries()) {
        const starts = copySentences(batch, tokens, sentences);
        const rate = learningRate * (1 - (epoch + index / batches.length) / epochs);
        drill.fill(sheet, gold, { ...batch, starts });
        loss += pass(confidences.fill(0), { gold, rate, drops });
        advance(starts[sentences.length]);
        if (index % BATCHES_BETWEEN_REPORTS === 0) await setImmediate();
      }
      return loss / length;
    },
    store: () => weights.store(),
  };
}

export const createTieredCrf = (lesson: Lesson): Learner =>
  createLearner('tiered-crf', tiered, TIERED, lesson);
export const createConstrainedCrf = (lesson: Lesson): Learner =>
  createLearner('constrained-crf', constrained, CONSTRAINED, lesson);
