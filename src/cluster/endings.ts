import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';

const RETRY_MILLISECONDS = 1000;

/**
 * Reports the jobs that end from now on, as a queue's `stream` of events tells them, until the returned function is
 * called. BullMQ's own listener gives up where it may not name its connection.
 */
export function watchEndings(redis: Redis, stream: string, onEnd: (id: string) => void): () => void {
  const reader = redis.duplicate().on('error', () => {});
  let isWatching = true;
  async function watch(): Promise<void> {
    for (let last = '$'; isWatching; ) {
      try {
        const reply = await reader.xread('BLOCK', 0, 'STREAMS', stream, last);
        for (const [id, fields] of reply?.[0][1] ?? []) {
          const field = (name: string): string => fields[fields.indexOf(name) + 1];
          if (['completed', 'failed'].includes(field('event'))) onEnd(field('jobId'));
          last = id;
        }
      } catch {
        await sleep(RETRY_MILLISECONDS, undefined, { ref: false });
      }
    }
  }
  void watch();
  return () => {
    isWatching = false;
    reader.disconnect();
  };
}
