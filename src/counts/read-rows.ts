// Opening a LevelDB locks it and writes to its folder. So a lookup opens a private twin of a partition, made of
// links to its tables, which never change, and copies of its few other files. The space is only read.
import { copyFile, mkdtemp, readdir, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inputError } from '../base/errors.ts';
import { keyOfWord, openPartition } from './partition.ts';
import type { CountStore } from './store.ts';

/** A `reduce` that opens the partition meanwhile replaces its small files, and the twin is then made again. */
const MILLISECONDS_BEFORE_TRIES = [0, 20, 200];

async function readFromTwin(path: string, words: number[]): Promise<Uint8Array[]> {
  const twin = await mkdtemp(join(tmpdir(), 'halvec-counts-'));
  try {
    // Closing a copy of LOCK would release a lock that this process holds on it.
    for (const name of (await readdir(path)).filter((name) => !/^LO(CK|G)/.test(name))) {
      const [from, to] = [resolve(path, name), join(twin, name)];
      // Windows lets few users make links.
      await (name.endsWith('.ldb') ? symlink(from, to).catch(() => copyFile(from, to)) : copyFile(from, to));
    }
    const database = await openPartition(twin, false);
    const rows = await database.getMany(words.map(keyOfWord)).finally(() => database.close());
    if (!rows.every((row) => row !== undefined)) throw new Error('a row is missing');
    return rows;
  } finally {
    await rm(twin, { recursive: true, force: true });
  }
}

async function readPatiently(path: string, words: number[], name: string): Promise<Uint8Array[]> {
  let cause: unknown;
  for (const wait of MILLISECONDS_BEFORE_TRIES) {
    if (wait > 0) await sleep(wait);
    try {
      return await readFromTwin(path, words);
    } catch (error) {
      cause = error;
    }
  }
  const { code, message } = cause as NodeJS.ErrnoException;
  const advice = 'Check the space with "halvec info --verify", and that the temporary folder can be written.';
  throw inputError(name, undefined, `cannot read the counts (${code ?? message}). ${advice}`);
}

/** The packed rows of some words, by id. A failure names the space by `name`. */
export async function readRows(
  { partitions }: CountStore,
  words: number[],
  name: string,
): Promise<Map<number, Uint8Array>> {
  const distinct = [...new Set(words)];
  const parts = partitions.map(async ({ path, start, end }) => {
    const own = distinct.filter((word) => word >= start && word < end);
    const rows = own.length > 0 ? await readPatiently(path, own, name) : [];
    return own.map((word, index) => [word, rows[index]] as const);
  });
  return new Map((await Promise.all(parts)).flat());
}
