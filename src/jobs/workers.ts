import { HalvecError } from '../base/errors.ts';
import type { Runner } from './job.ts';
import { jobMemory, MAX_JOB_MEMORY, MEGABYTE, memoryForJob, type Resources } from './resources.ts';
import { withThreads } from './thread-runner.ts';

/** The least memory in which a job can work, and what besides more memory would help. */
export interface MemoryNeed {
  bytes: number;
  cause: string;
  remedy: string;
}

/** Local threads, or a cluster. */
export interface Workers {
  /** Lends a runner, and says how much memory each of its jobs may allocate. */
  withRunner<Result>(
    work: (runner: Runner, memory: number) => Promise<Result>,
    need?: MemoryNeed,
  ): Promise<Result>;
}

/** Fewer threads, if that is what it takes to give each job what it needs. */
function affordable(resources: Resources, need?: MemoryNeed): Resources {
  if (!need) return resources;
  for (let threads = resources.threads; threads > 0; threads--) {
    if (jobMemory({ ...resources, threads }) >= need.bytes) return { ...resources, threads };
  }
  const enough = `\`memory: '${Math.ceil(memoryForJob(need.bytes) / MEGABYTE)}M'\` or more`;
  const cure = need.bytes > MAX_JOB_MEMORY ? need.remedy : `give ${enough}, or ${need.remedy}`;
  throw new HalvecError(`${need.cause} do not fit in the memory: ${cure}.`);
}

export const localWorkers = (resources: Resources, signal?: AbortSignal, lend = withThreads): Workers => ({
  async withRunner(work, need) {
    const granted = affordable(resources, need);
    return lend({ threads: granted.threads, signal }, (runner) => work(runner, jobMemory(granted)));
  },
});
