import { opendir, realpath } from 'node:fs/promises';
import { explainSystemError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { connect, type Message, QUEUE, refusalIn } from '../cluster/connection.ts';
import requestJob from '../cluster/request.job.ts';
import { enrol } from '../cluster/roster.ts';
import { version } from '../io/package-info.ts';
import { jobMemory, resolveResources } from '../jobs/resources.ts';
import { withThreads } from '../jobs/thread-runner.ts';
import type { Options } from '../options/index.ts';

/** A job whose worker has been silent for this long goes to another. Jobs run on threads, so a live one never is. */
const STALLING = { lockDuration: 10_000, stalledInterval: 5000, maxStalledCount: 3 };

async function realFolder(path: string): Promise<string> {
  try {
    await (await opendir(path)).close();
    return await realpath(path);
  } catch (error) {
    throw explainSystemError(error, path);
  }
}

/** Takes jobs from a cluster until `signal` aborts. Those under way are finished first. */
export async function worker(options: Options<'worker'>): Promise<{ jobs: number }> {
  const { onProgress, signal = new AbortController().signal } = options;
  const resources = resolveResources(options);
  const { threads } = resources;
  const folder = await realFolder(options.folder);
  const { bullmq, redis, host, queueOptions } = await connect(options.cluster);
  return withThreads({ threads }, async (runner) => {
    const withdraw = await enrol(redis, { threads, jobMemory: jobMemory(resources) });
    const advance = startStage({ onProgress }, 'working', 'jobs');
    let jobs = 0;
    async function perform({ data }: { data: Message }): Promise<void> {
      if (data.version !== version)
        throw new Error(`a worker runs halvec ${version}, not ${data.version}. Install the same everywhere.`);
      await runner.run(requestJob, { request: data.request, folder });
      jobs++;
      advance(1);
    }
    const taker = new bullmq.Worker<Message>(QUEUE, perform, {
      ...queueOptions,
      concurrency: threads,
      runRetryDelay: 1000,
      ...STALLING,
    });
    const refusal = await new Promise<Error | undefined>((resolve) => {
      // A lost connection comes back by itself.
      taker.on('error', (error) => refusalIn(error, host) && resolve(error));
      if (signal.aborted) resolve(undefined);
      else signal.addEventListener('abort', () => resolve(undefined), { once: true });
    });
    await withdraw();
    await taker.close(refusal !== undefined || redis.status !== 'ready');
    if (refusal) throw refusal;
    return { jobs };
  })
    .catch((error) => {
      throw refusalIn(error, host) ?? error;
    })
    .finally(() => redis.disconnect());
}
