import { type Control, startStage } from '../../base/progress.ts';
import { withThreads } from '../../jobs/thread-runner.ts';
import { createBrillLearner } from '../brill/learner.ts';
import { createConstrainedCrf, createTieredCrf } from '../crf/learner.ts';
import { createMaxentLearner } from '../maxent/learner.ts';
import { createMemoryLearner } from '../memory/learner.ts';
import type { MethodName } from '../names.ts';
import { NeuralLearner } from '../neural/learner.ts';
import type { Learner, Lesson } from './learner.ts';
import type { Material, TrainedTagger } from './model-parts.ts';

export type MethodOptions = Omit<Lesson, 'examples' | 'analyser'>;

const LEARNERS: Record<MethodName, (lesson: Lesson) => Learner> = {
  neural: (lesson) => new NeuralLearner(lesson),
  maxent: createMaxentLearner,
  brill: createBrillLearner,
  memory: createMemoryLearner,
  'tiered-crf': createTieredCrf,
  'constrained-crf': createConstrainedCrf,
};

export const createLearner = (method: MethodName, lesson: Lesson): Learner => LEARNERS[method](lesson);

/** Trains on all of the material, in memory, with no held-out checks and no checkpoint. Default: one thread. */
export async function trainTagger(
  method: MethodName,
  { examples, analyser }: Material,
  { threads = 1, ...options }: MethodOptions & Control & { threads?: number },
): Promise<TrainedTagger> {
  const learner = createLearner(method, { ...options, examples, analyser });
  const { record, epochs } = learner;
  const advance = startStage(options, `training ${method}`, 'tokens', epochs * examples.tokens.ids.length);
  await withThreads({ ...options, threads }, async (runner) => {
    for (let epoch = 0; epoch < epochs; epoch++) await learner.runEpoch(epoch, runner, advance);
  });
  return { record, arrays: learner.store(), epochs };
}
