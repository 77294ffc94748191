import { defineJob } from '../../jobs/job.ts';
import { Heap } from '../../kernels/heap.ts';
import type { Plan } from './plan.ts';
import { Trainer } from './trainer.ts';

interface Share {
  /** Shared with the other threads, so this job runs only on local ones. */
  memory: WebAssembly.Memory;
  plan: Plan;
  epoch: number;
  threads: number;
}

export default defineJob('taggers/neural/epoch', ({ memory, plan, epoch, threads }: Share) =>
  new Trainer(new Heap(memory), plan).runEpoch(epoch, threads),
);
