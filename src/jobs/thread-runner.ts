import type { Piscina } from 'piscina';
import { HalvecError } from '../base/errors.ts';
import type { Job, Runner } from './job.ts';
import type { Outcome, Task } from './worker.ts';

// Node 20 workers cannot load TypeScript, so the path leads into dist from src as well.
const WORKER = new URL('../../dist/jobs/worker.js', import.meta.url).href;

async function startPool(threads: number, jobsEach: number): Promise<Piscina<Task, Outcome>> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: WORKER,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: jobsEach,
    // A caller's flags, such as --input-type, are not meant for workers and can stop them from starting.
    execArgv: [],
    // Frequent small collections keep dead buffers from piling up.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
}

/** Lends `work` a runner on local threads, and ends them when it settles or `signal` aborts. */
export async function withThreads<Result>(
  { threads, jobsEach = 1, signal }: { threads: number; jobsEach?: number; signal?: AbortSignal },
  work: (runner: Runner) => Promise<Result>,
): Promise<Result> {
  let pool: Promise<Piscina<Task, Outcome>> | undefined;
  let ending: Promise<void> | undefined;
  const end = (): Promise<void> => {
    // The pool reports as an error any result that arrives after its job was given up.
    ending ??= Promise.resolve(pool).then((started) => started?.on('error', () => {}).destroy());
    return ending;
  };
  const runner: Runner = {
    threads,
    async run<Args, Value>({ name }: Job<Args, Value>, args: Args, transfer?: ArrayBuffer[]) {
      if (!ending) pool ??= startPool(threads, jobsEach);
      const started = await pool;
      if (ending || !started) throw new Error('the runner has ended');
      const outcome = await started.run({ name, args }, { transferList: transfer as never });
      if ('problem' in outcome) throw new HalvecError(outcome.problem);
      return outcome.result as Value;
    },
  };
  signal?.throwIfAborted();
  signal?.addEventListener('abort', end);
  try {
    return await work(runner);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', end);
    await end();
  }
}
