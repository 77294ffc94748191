import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { sumOf } from '../base/arrays.ts';
import { HalvecError } from '../base/errors.ts';
import { type Control, startStage } from '../base/progress.ts';
import type { Runner } from '../jobs/job.ts';
import type { MemoryNeed } from '../jobs/workers.ts';
import { connect, type Message, QUEUE, refusalIn } from './connection.ts';
import { Dispatcher } from './dispatcher.ts';
import { watchEndings } from './endings.ts';
import { listWorkers } from './roster.ts';

const CHECK_MILLISECONDS = 1000;
const PATIENCE_SECONDS = 120;

interface ClusterOptions extends Control {
  cluster: string;
  scratch: string;
  need?: MemoryNeed;
}

/** How many jobs the workers run at once, and the memory of the smallest. Waits until there is a worker. */
async function capacityOf(redis: Redis, { need, ...control }: ClusterOptions) {
  let workers = await listWorkers(redis);
  // After a wait, look until the number holds still: workers are usually started together.
  for (let seen = workers.length; seen === 0 || seen !== workers.length; workers = await listWorkers(redis)) {
    seen = workers.length;
    startStage(control, 'awaiting workers', 'workers');
    await sleep(CHECK_MILLISECONDS, undefined, { signal: control.signal });
  }
  const memory = Math.min(...workers.map(({ jobMemory }) => jobMemory));
  if (need && need.bytes > memory) {
    throw new HalvecError(
      `${need.cause} do not fit in a worker's memory: start each with more \`memory\` a thread, or ${need.remedy}.`,
    );
  }
  return { threads: sumOf(workers, ({ threads }) => threads), memory };
}

/** Lends `work` a runner whose jobs go to the workers of a Redis server. */
export async function withCluster<Result>(
  options: ClusterOptions,
  work: (runner: Runner, memory: number) => Promise<Result>,
): Promise<Result> {
  const { signal } = options;
  const { bullmq, redis, host, queueOptions } = await connect(options.cluster);
  const folder = resolve(options.scratch, 'cluster');
  const queue = new bullmq.Queue<Message>(QUEUE, queueOptions);
  // A lost connection comes back by itself, and the timer below makes up for what was missed meanwhile.
  function onError(error: unknown): void {
    const refusal = refusalIn(error, host);
    if (refusal) dispatcher.stop(refusal);
  }
  const dispatcher = new Dispatcher(queue, folder);
  queue.on('error', onError);
  const stopWatching = watchEndings(redis, queue.toKey('events'), (id) =>
    dispatcher.check(id).catch(onError),
  );
  let lastContact = Date.now();
  const timer = setInterval(() => {
    if (redis.status === 'ready') {
      lastContact = Date.now();
      dispatcher.checkAll().catch(onError);
    } else if (Date.now() - lastContact > PATIENCE_SECONDS * 1000) {
      dispatcher.stop(
        new HalvecError(
          `Redis at ${host} has been away for ${PATIENCE_SECONDS} s. Start it, and run the command again.`,
        ),
      );
    }
  }, CHECK_MILLISECONDS);
  const abort = (): void => dispatcher.stop(signal?.reason);
  signal?.addEventListener('abort', abort);
  try {
    const { threads, memory } = await capacityOf(redis, options);
    signal?.throwIfAborted();
    return await work({ threads, run: ({ name }, args) => dispatcher.run({ name, args }) }, memory);
  } catch (error) {
    throw error instanceof HalvecError ? error : (refusalIn(error, host) ?? error);
  } finally {
    clearInterval(timer);
    signal?.removeEventListener('abort', abort);
    dispatcher.stop(new Error('the runner has ended'));
    stopWatching();
    await queue.close().catch(onError);
    redis.disconnect();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
