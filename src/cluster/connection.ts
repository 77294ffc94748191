import type { Redis } from 'ioredis';
import { HalvecError, UsageError } from '../base/errors.ts';

export const QUEUE = 'halvec';
const RECONNECT_MILLISECONDS = 500;

/** All that goes through Redis. A job's name and arguments are in the file `request`. */
export interface Message {
  request: string;
  version: string;
}

export const resultPath = (request: string): string => `${request}.result`;

/** Workers state in their connection's name what they can take. */
export const workerName = (threads: number, jobMemory: number): string => `${threads}x${jobMemory}`;

export function parseWorkerName(name: string): { threads: number; jobMemory: number }[] {
  const match = /:w:(\d+)x(\d+)$/.exec(name);
  return match ? [{ threads: Number(match[1]), jobMemory: Number(match[2]) }] : [];
}

export interface Connection {
  bullmq: typeof import('bullmq');
  redis: Redis;
  /** For messages: the URL may hold a password. */
  host: string;
}

/** Fails at once if Redis is not there, and reconnects for as long as it takes after that. */
export async function connect(url: string): Promise<Connection> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new UsageError('--cluster must be the URL of a Redis server, such as redis://localhost:6379.');
  }
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch((cause) => {
    throw new HalvecError(
      '--cluster needs two more packages. Run "npm install bullmq ioredis" where halvec is installed.',
      { cause },
    );
  });
  const { host } = new URL(url);
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MILLISECONDS,
  });
  await new Promise((resolve, reject) => {
    redis.on('error', reject).connect().then(resolve, reject);
  }).catch((error: Error) => {
    redis.disconnect();
    throw new HalvecError(
      `cannot use Redis at ${host} (${error.message}). Check the URL, and that the server runs.`,
    );
  });
  return { bullmq, redis, host };
}
