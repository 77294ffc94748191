import type { Control } from '../base/progress.ts';
import { type Resources, resolveResources } from '../jobs/resources.ts';
import type { LendThreads } from '../jobs/thread-runner.ts';
import { localWorkers, type Workers } from '../jobs/workers.ts';

export interface WorkerOptions extends Partial<Resources> {
  /** The URL of a Redis server: the jobs go to the `halvec worker` processes that use it. */
  cluster?: string;
}

/** Local threads, or a cluster. Its jobs' arguments pass through `scratch`, which must be in the shared folder. */
export function openWorkers(options: WorkerOptions & Control, scratch: string, lend?: LendThreads): Workers {
  const { cluster } = options;
  if (cluster === undefined) return localWorkers(resolveResources(options), options.signal, lend);
  return {
    withRunner: async (work, need) =>
      (await import('./coordinator.ts')).withCluster({ ...options, cluster, scratch, need }, work),
  };
}
