// Each worker keeps a short-lived key that says what it can take. Redis's own list of clients would need an
// administrator's rights, and holds frozen workers and those of other databases too.
import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { QUEUE } from './connection.ts';

const ROSTER = `bull:${QUEUE}:roster`;
const RENEWAL_MILLISECONDS = 1000;
const LIFE_MILLISECONDS = 5000;

export interface Capacity {
  threads: number;
  jobMemory: number;
}

/** Lists a worker until the returned function is called, or its process stops running. */
export async function enrol(redis: Redis, capacity: Capacity): Promise<() => Promise<void>> {
  const key = `${ROSTER}:${randomUUID()}`;
  const renew = () =>
    Promise.all([redis.set(key, JSON.stringify(capacity), 'PX', LIFE_MILLISECONDS), redis.sadd(ROSTER, key)]);
  await renew();
  // While Redis is away, commands would pile up.
  const timer = setInterval(() => redis.status === 'ready' && renew().catch(() => {}), RENEWAL_MILLISECONDS);
  return async () => {
    clearInterval(timer);
    if (redis.status === 'ready') await redis.del(key).catch(() => {});
  };
}

export async function listWorkers(redis: Redis): Promise<Capacity[]> {
  const keys = await redis.smembers(ROSTER);
  const entries = await Promise.all(keys.map((key) => redis.get(key)));
  const gone = keys.filter((_, index) => entries[index] === null);
  if (gone.length > 0) await redis.srem(ROSTER, gone);
  return entries.flatMap((entry) => (entry === null ? [] : [JSON.parse(entry)]));
}
