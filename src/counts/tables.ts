// LevelDB believes its table files, and ends the whole process at some kinds of damage. So they are checked before it
// sees them. Once a partition is whole they never change: their keys do not overlap, so nothing is compacted.
import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { checksumOf } from '../kernels/checksum.ts';

const PIECE_BYTES = 2 ** 16;

async function tablesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => /^\d+\.ldb$/.test(name));
  return names.sort().map((name) => join(folder, name));
}

/** A checksum of a LevelDB's tables. Their names are no part of it, since those vary from run to run. */
export async function tablesChecksum(folder: string): Promise<string> {
  const hash = createHash('sha256');
  const piece = Buffer.allocUnsafe(PIECE_BYTES);
  for (const path of await tablesIn(folder)) {
    const descriptor = openSync(path, 'r');
    try {
      for (let length = readSync(descriptor, piece); length > 0; length = readSync(descriptor, piece))
        hash.update(`${checksumOf(piece.subarray(0, length))} `);
    } finally {
      closeSync(descriptor);
    }
    // A server goes on answering between two tables.
    await setImmediate();
  }
  return hash.digest('hex');
}

/** Changes whenever a table is written to or replaced. */
export async function tablesStamp(folder: string): Promise<string> {
  const stats = await Promise.all((await tablesIn(folder)).map((path) => stat(path)));
  return stats.map(({ ino, size, ctimeMs }) => [ino, size, ctimeMs]).join();
}
