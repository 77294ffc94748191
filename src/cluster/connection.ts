import type { Redis } from 'ioredis';
import { HalvecError } from '../base/errors.ts';

export const QUEUE = 'halvec';
const RECONNECT_MILLISECONDS = 500;

/** All that goes through Redis. A job's name and arguments are in the file `request`. */
export interface Message {
  request: string;
  version: string;
}

export const resultPath = (request: string): string => `${request}.result`;

export interface Connection {
  bullmq: typeof import('bullmq');
  redis: Redis;
  /** For BullMQ's queues and workers. */
  queueOptions: { connection: Redis; skipVersionCheck: boolean };
  /** For messages: the URL may hold a password. */
  host: string;
}

/** The message for a command or a key that Redis denies to this user. No retry can get past that. */
export function refusalIn(error: unknown, host: string): HalvecError | undefined {
  const reason = /^NOPERM .*|.*\bACL failure.*|.*The user executing the script can't.*/.exec(
    (error as Error)?.message,
  )?.[0];
  if (!reason) return undefined;
  return new HalvecError(
    `Redis at ${host} refuses this user (${reason}). Give it the rights "~bull:${QUEUE}:* +@all -@dangerous".`,
  );
}

/** Fails at once if Redis is not there, and reconnects for as long as it takes after that. */
export async function connect(url: string): Promise<Connection> {
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch((cause) => {
    throw new HalvecError(
      '`cluster` needs two more packages. Run "npm install bullmq ioredis" where halvec is installed.',
      { cause },
    );
  });
  const { host } = new URL(url);
  const redis = new Redis(url, {
    lazyConnect: true,
    // It needs INFO, which many users are denied.
    enableReadyCheck: false,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MILLISECONDS,
  });
  await new Promise((resolve, reject) => {
    redis
      .on('error', reject)
      .connect()
      .then(() => redis.exists(`bull:${QUEUE}:meta`))
      .then(resolve, reject);
  }).catch((error: Error) => {
    redis.disconnect();
    throw (
      refusalIn(error, host) ??
      new HalvecError(
        `cannot use Redis at ${host} (${error.message}). Check the URL, and that the server runs.`,
      )
    );
  });
  const skipVersionCheck = await redis.info('server').then(
    () => false,
    () => true,
  );
  return { bullmq, redis, host, queueOptions: { connection: redis, skipVersionCheck } };
}
