import { HalvecError } from '../io/errors.ts';
import { type Control, startStage } from '../io/progress.ts';
import { mapInOrder } from './in-order.ts';
import type { Runner } from './job.ts';
import { sumOf } from './ranges.ts';
import { jobMemory, MAX_JOB_MEMORY, MEGABYTE, memoryForJob, type Resources } from './resources.ts';
import { withThreads } from './thread-runner.ts';

/** The least memory in which a job can work, and what besides more memory would help. */
export interface MemoryNeed {
  bytes: number;
  cause: string;
  remedy: string;
}

/** What a stage is handed. */
export interface StageContext extends Control {
  /** A folder for files that no later run needs. */
  scratch: string;
  /** Lends fresh workers, and says how much memory each job may allocate. */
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
  const enough = `--memory ${Math.ceil(memoryForJob(need.bytes) / MEGABYTE)}M or more`;
  const cure = need.bytes > MAX_JOB_MEMORY ? need.remedy : `give ${enough}, or ${need.remedy}`;
  throw new HalvecError(`${need.cause} do not fit in the memory: ${cure}.`);
}

export function localStages(
  resources: Resources,
  scratch: string,
  { onProgress, signal }: Control,
): StageContext {
  return {
    onProgress,
    signal,
    scratch,
    withRunner(work, need) {
      const granted = affordable(resources, need);
      return withThreads({ threads: granted.threads, signal }, (runner) => work(runner, jobMemory(granted)));
    },
  };
}

/** Runs `work` on every item, keeping all threads busy, and reports each finished item's `size` as progress. */
export async function runAll<Item, Result>(
  { control, runner, stage, unit }: { control: Control; runner: Runner; stage: string; unit: string },
  items: Item[],
  size: (item: Item) => number,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const advance = startStage(control, stage, unit, sumOf(items, size));
  const results: Result[] = [];
  for await (const result of mapInOrder(items, 4 * runner.threads, work)) {
    advance(size(items[results.length]));
    results.push(result);
  }
  return results;
}
