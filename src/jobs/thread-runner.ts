import type { Piscina } from 'piscina';
import { HalvecError } from '../base/errors.ts';
import { builtFile } from '../io/package-info.ts';
import type { Job, Runner } from './job.ts';
import type { Outcome, Task } from './worker.ts';

async function startPool(
  threads: number,
  jobsEach: number,
  onError: (error: unknown) => void,
): Promise<Piscina<Task, Outcome>> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: builtFile('worker.js').href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: jobsEach,
    // A caller's flags, such as --input-type, are not meant for workers and can stop them from starting.
    execArgv: [],
    // Frequent small collections keep dead buffers from piling up.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  }).on('error', onError);
}

interface ThreadOptions {
  threads: number;
  jobsEach?: number;
  signal?: AbortSignal;
}

/** Its threads start with its first job. */
export function threadRunner({ threads, jobsEach = 1 }: ThreadOptions): Runner & { end(): Promise<void> } {
  let pool: Promise<Piscina<Task, Outcome>> | undefined;
  let ending: Promise<void> | undefined;
  let failure: unknown;
  const end = (): Promise<void> => {
    ending ??= Promise.resolve(pool).then((started) => started?.destroy());
    return ending;
  };
  // A thread that cannot start fails every job. After the end, an error is only a result that came too late.
  const fail = (error: unknown): void => {
    if (!ending) failure = error;
    end();
  };
  return {
    threads,
    async run<Args, Value>({ name }: Job<Args, Value>, args: Args, transfer?: ArrayBuffer[]) {
      if (!ending) pool ??= startPool(threads, jobsEach, fail);
      const started = await pool;
      if (ending || !started) throw failure ?? new Error('the runner has ended');
      const outcome = await started
        .run({ name, args }, { transferList: transfer as never })
        .catch((error) => Promise.reject(failure ?? error));
      if ('problem' in outcome) throw new HalvecError(outcome.problem);
      return outcome.result as Value;
    },
    end,
  };
}

export type LendThreads = <Result>(
  options: ThreadOptions,
  work: (runner: Runner) => Promise<Result>,
) => Promise<Result>;

/**
 * Lets one stage after another use the same threads, which saves starting and warming them. WebAssembly memory
 * never shrinks, so they are replaced whenever a stage leaves the process larger than `maxBytes`.
 */
export async function keepingThreads<Result>(
  maxBytes: number,
  stages: (lend: LendThreads) => Promise<Result>,
): Promise<Result> {
  let kept: ReturnType<typeof threadRunner> | undefined;
  async function release(): Promise<void> {
    await kept?.end();
    kept = undefined;
  }
  const lend: LendThreads = async (options, work) => {
    const { threads, signal } = options;
    if (kept?.threads !== threads) await release();
    signal?.throwIfAborted();
    kept ??= threadRunner(options);
    const { end } = kept;
    signal?.addEventListener('abort', end);
    try {
      return await work(kept);
    } catch (error) {
      // Jobs that are still running must not write on while the caller clears up.
      await release();
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener('abort', end);
      if (process.memoryUsage.rss() > maxBytes) await release();
    }
  };
  try {
    return await stages(lend);
  } finally {
    await release();
  }
}

/** Lends `work` a runner on local threads, and ends them when it settles or `signal` aborts. */
export const withThreads: LendThreads = (options, work) => keepingThreads(0, (lend) => lend(options, work));
