import { setImmediate } from 'node:timers/promises';
import { explainSystemError, HalvecError } from '../base/errors.ts';
import type { Job } from './job.ts';
import type { LendThreads } from './thread-runner.ts';

/** Jobs share their thread's heap, so those of all callers run in turn. */
let queue: Promise<unknown> = Promise.resolve();

/** As a worker does: the job shares no object with its caller, and a user's error keeps only its message. */
async function perform<Args, Result>(job: Job<Args, Result>, args: Args): Promise<Result> {
  try {
    const result = await job.run(args);
    return structuredClone(result, { transfer: job.transfer?.(result) });
  } catch (caught) {
    const error = explainSystemError(caught);
    throw error instanceof HalvecError ? new HalvecError(error.message) : error;
  }
}

/** Lends `work` the calling thread, for so little work that starting others would take longer. */
export const withThisThread: LendThreads = async ({ signal }, work) => {
  let hasEnded = false;
  let last: Promise<unknown> | undefined;
  function run<Args, Result>(job: Job<Args, Result>, args: Args, transfer?: ArrayBuffer[]): Promise<Result> {
    const given = structuredClone(args, { transfer });
    const result = queue.then(async () => {
      // Lets in timers and signals.
      await setImmediate();
      signal?.throwIfAborted();
      if (hasEnded) throw new Error('the runner has ended');
      return perform(job, given);
    });
    queue = last = result.catch(() => {});
    return result;
  }
  try {
    signal?.throwIfAborted();
    return await work({ threads: 1, run });
  } finally {
    // No job may write on while the caller clears up.
    hasEnded = true;
    await last;
  }
};
