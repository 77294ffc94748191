import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { explainSystemError } from './errors.ts';

/** Has `write` make a file or folder under a temporary name, and gives it `path` only once it is whole. */
export async function writeAtomically<T>(
  path: string,
  write: (temporaryPath: string) => T | Promise<T>,
): Promise<T> {
  const temporaryPath = `${path}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const result = await write(temporaryPath);
    await rename(temporaryPath, path);
    return result;
  } catch (error) {
    await rm(temporaryPath, { recursive: true, force: true }).catch(() => {});
    const isAboutOutput = (error as NodeJS.ErrnoException | undefined)?.path?.startsWith(temporaryPath);
    throw explainSystemError(error, isAboutOutput ? path : undefined);
  }
}
