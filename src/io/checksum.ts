import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { fileError } from '../base/errors.ts';

export async function fileChecksum(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const part of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(part);
  return hash.digest('hex');
}

/** Throws unless the file at `path` has this SHA-256. */
export async function checkFile(path: string, checksum: string, remedy: string): Promise<void> {
  if (!existsSync(path)) throw fileError(path, `the file is missing. ${remedy}`);
  if ((await fileChecksum(path)) !== checksum)
    throw fileError(path, `the file is damaged: it does not match its checksum. ${remedy}`);
}

/** A short name that changes whenever any of these JSON values does. */
export const digestOf = (...values: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 16);
