import { defineJob } from '../../../jobs/job.ts';
import { Heap } from '../../../kernels/heap.ts';
import { shuffledBatches } from '../../training/examples.ts';
import { ThreadTeam } from '../../training/thread-team.ts';
import type { EpochData, TrainingPlan } from './plan.ts';
import { Trainer } from './trainer.ts';

const WARM_UP_SHARE = 0.02;

interface Share {
  /** Shared with the other threads, so this job runs only on local ones. */
  memory: WebAssembly.Memory;
  plan: TrainingPlan;
  data: EpochData;
  epoch: number;
  threads: number;
  thread: number;
}

/** Takes part in an epoch. The trainer's counters and totals must be zero when the first thread starts. */
export default defineJob(
  'taggers/methods/neural/epoch',
  ({ memory, plan, data, epoch, threads, thread }: Share) => {
    const { batchTokens, epochs } = plan.settings.schedule;
    const trainer = new Trainer(new Heap(memory), plan);
    const team = new ThreadTeam(trainer.counters.view(), threads, thread);
    const batches = shuffledBatches(data.tokens, batchTokens, plan.seed, epoch);
    for (const [index, sentences] of batches.entries()) {
      const step = epoch * batches.length + index + 1;
      const progress = (epoch + (index + 1) / (batches.length + 1)) / epochs;
      const pace = Math.min(progress / WARM_UP_SHARE, 1 - progress);
      if (sentences.length > 0) trainer.runStep(team, data, sentences, step, pace);
    }
  },
);
