// A lookup opens a private twin of a partition, so the space is only read.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileError } from '../base/errors.ts';
import { keyOfWord, openPartition, type Partition, rowsChecksum } from './partition.ts';
import type { CountStore } from './store.ts';
import { tablesChecksum, tablesStamp } from './tables.ts';
import { makeTwin } from './twin.ts';

/** A `reduce` that opens the partition meanwhile replaces its small files, and the twin is then made again. */
const MILLISECONDS_BEFORE_TRIES = [0, 20, 200];

/** The state in which each partition was last found sound, so that a server or a prompt reads it through only once. */
const soundStamps = new WeakMap<Partition, string>();

async function withTwin<Result>(path: string, use: (twin: string) => Promise<Result>): Promise<Result> {
  const twin = await mkdtemp(join(tmpdir(), 'halvec-counts-'));
  try {
    await makeTwin(path, twin);
    return await use(twin);
  } finally {
    await rm(twin, { recursive: true, force: true });
  }
}

async function isSound(partition: Partition): Promise<boolean> {
  if (partition.tables) return partition.tables === (await tablesChecksum(partition.path));
  return withTwin(partition.path, async (path) => {
    // Its own errors name the twin's path, which a server must not give away.
    const found = await rowsChecksum({ ...partition, path }).catch((cause) => {
      throw new Error('they do not open', { cause });
    });
    return found === partition.checksum;
  });
}

async function checkPartition(partition: Partition): Promise<void> {
  const stamp = await tablesStamp(partition.path);
  if (soundStamps.get(partition) === stamp) return;
  if (!(await isSound(partition))) throw new Error('they are damaged');
  soundStamps.set(partition, stamp);
}

async function readWords(path: string, words: number[]): Promise<Uint8Array[]> {
  const database = await openPartition(path, false);
  const rows = await database.getMany(words.map(keyOfWord)).finally(() => database.close());
  if (!rows.every((row) => row !== undefined)) throw new Error('a row is missing');
  return rows;
}

async function readPatiently(partition: Partition, words: number[], name: string): Promise<Uint8Array[]> {
  let cause: unknown;
  for (const wait of MILLISECONDS_BEFORE_TRIES) {
    if (wait > 0) await sleep(wait);
    try {
      await checkPartition(partition);
      return await withTwin(partition.path, (twin) => readWords(twin, words));
    } catch (error) {
      cause = error;
    }
  }
  const { code, message } = cause as NodeJS.ErrnoException;
  const advice =
    'Check the space with "halvec info" and `verify`, and that the temporary folder can be written.';
  throw fileError(name, `cannot read the counts (${code ?? message}). ${advice}`, cause);
}

/** The packed rows of some words, by id. A failure names the space by `name`. */
export async function readRows(
  { partitions }: CountStore,
  words: number[],
  name: string,
): Promise<Map<number, Uint8Array>> {
  const distinct = [...new Set(words)];
  const parts = partitions.map(async (partition) => {
    const own = distinct.filter((word) => word >= partition.start && word < partition.end);
    const rows = own.length > 0 ? await readPatiently(partition, own, name) : [];
    return own.map((word, index) => [word, rows[index]] as const);
  });
  return new Map((await Promise.all(parts)).flat());
}
