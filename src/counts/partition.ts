// A partition is the LevelDB of a range of rows. A key is a word's id, in four big-endian bytes, and its value
// the packed row. Only one process may have a LevelDB open, so each is written whole by one job.

import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { Level } from 'level';
import { explainSystemError, fileError } from '../base/errors.ts';
import { writeAtomically } from '../io/atomic.ts';
import { permitted } from '../io/confinement.ts';
import type { Range } from '../jobs/ranges.ts';
import { COUNTS_REMEDY } from './remedies.ts';
import { tablesChecksum } from './tables.ts';
import { makeTwin } from './twin.ts';

export interface Partition extends Range {
  path: string;
  /** The checksum of LevelDB's table files. */
  tables?: string;
  /** In its place, the counts of 0.2.0 and earlier have the SHA-256 of the rows. */
  checksum?: string;
}

type Database = Level<Uint8Array, Uint8Array>;

const BATCH_BYTES = 2 ** 20;
const BATCH_ROWS = 4096;

export function keyOfWord(word: number): Uint8Array {
  const key = Buffer.allocUnsafe(4);
  key.writeUint32BE(word);
  return key;
}

/** @internal Level's types need Node's, which the published ones must not. */
export async function openPartition(path: string, createIfMissing: boolean): Promise<Database> {
  // Packed rows do not compress, and each is read once, so a cache would not help.
  const tuning = { compression: false, cacheSize: 0, blockSize: 2 ** 16, maxFileSize: 2 ** 23 };
  const database: Database = new Level(permitted(path), {
    keyEncoding: 'view',
    valueEncoding: 'view',
    createIfMissing,
    ...tuning,
  });
  try {
    await database.open();
    return database;
  } catch (error) {
    const isLocked = (error as { cause?: { code?: string } }).cause?.code === 'LEVEL_LOCKED';
    if (isLocked && !createIfMissing) return openBesideHolder(path);
    throw error;
  }
}

/** A frozen worker keeps its lock for good. It was only reading, so the partition is sound. */
async function openBesideHolder(path: string): Promise<Database> {
  // In the shared folder, which a worker may not leave.
  const twin = `${path}.twin-${crypto.randomUUID()}.partial`;
  const remove = (): void => rmSync(twin, { recursive: true, force: true });
  try {
    await makeTwin(path, twin);
    return (await openPartition(twin, false)).once('closed', remove);
  } catch (error) {
    remove();
    const problem = `another process has these counts open, and reading beside it failed (${(error as Error).message}).`;
    throw fileError(path, `${problem} Stop it, and run the command again.`, error);
  }
}

/** LevelDB's own errors carry a code, and the system's words in their message or cause. */
function explain(error: unknown, path: string, remedy: string): unknown {
  const { code, message, cause } = error as { code?: string; message: string; cause?: Error };
  return code?.startsWith('LEVEL_')
    ? explainSystemError(fileError(path, `${cause?.message ?? message}. ${remedy}`, error))
    : error;
}

async function writeRows(path: string, start: number, rows: Iterable<Uint8Array>): Promise<void> {
  const database = await openPartition(path, true);
  try {
    let batch = database.batch();
    let writing: Promise<void> | undefined;
    let [word, bytes] = [start, 0];
    for (const row of rows) {
      batch.put(keyOfWord(word++), row);
      bytes += row.length;
      if (bytes < BATCH_BYTES && batch.length < BATCH_ROWS) continue;
      await writing;
      writing = batch.write();
      [batch, bytes] = [database.batch(), 0];
    }
    await writing;
    await batch.write();
  } finally {
    await database.close();
  }
  // The last rows are still in the log, which opening turns into a table.
  await (await openPartition(path, false)).close();
}

/** Stores `rows`, which belong to the words from `start` to `end`. */
export async function writePartition(
  path: string,
  { start, end }: Range,
  rows: Iterable<Uint8Array>,
): Promise<Partition> {
  let tables: string | undefined;
  await writeAtomically(path, async (temporaryPath) => {
    await writeRows(temporaryPath, start, rows);
    tables = await tablesChecksum(temporaryPath);
  }).catch((error) => {
    // An earlier or a rival run of the same job has put the same rows there.
    if ((error.cause ?? error).syscall === 'rename' && existsSync(path)) return;
    throw explain(error, path, 'Check that the disk has room, and run the command again.');
  });
  return { start, end, path, tables };
}

const damage = (path: string): Error => fileError(path, `the counts are damaged. ${COUNTS_REMEDY}`);

async function* rowsIn({ path, start, end }: Partition): AsyncGenerator<Uint8Array[]> {
  let database: Database | undefined;
  let word = start;
  try {
    database = await openPartition(path, false);
    const values = database.values({ highWaterMarkBytes: BATCH_BYTES } as object);
    for (let rows = await values.nextv(BATCH_ROWS); rows.length > 0; rows = await values.nextv(BATCH_ROWS)) {
      word += rows.length;
      yield rows;
    }
  } catch (error) {
    throw explain(error, path, COUNTS_REMEDY);
  } finally {
    await database?.close();
  }
  // LevelDB forgets a table without a word if its own list of them is cut short.
  if (word !== end) throw damage(path);
}

export async function rowsChecksum(partition: Partition): Promise<string> {
  const hash = createHash('sha256');
  for await (const rows of rowsIn(partition)) for (const row of rows) hash.update(row);
  return hash.digest('hex');
}

async function checkSound(partition: Partition): Promise<void> {
  const { path, tables, checksum } = partition;
  if (!existsSync(path)) throw fileError(path, `part of the counts is missing. ${COUNTS_REMEDY}`);
  const isSound = tables
    ? tables === (await tablesChecksum(permitted(path)))
    : checksum === (await rowsChecksum(partition));
  if (!isSound) throw damage(path);
}

/** Checks a partition, and yields its rows in order, some at a time. */
export async function* readPartition(partition: Partition): AsyncGenerator<Uint8Array[]> {
  await checkSound(partition);
  yield* rowsIn(partition);
}

export async function verifyPartition(partition: Partition): Promise<void> {
  await checkSound(partition);
  // The tables are sound, and LevelDB must also find them all.
  if (partition.tables) for await (const _ of rowsIn(partition));
}
