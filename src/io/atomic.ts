import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { explainSystemError } from '../base/errors.ts';
import { permitted } from './confinement.ts';

/** Has `write` make a file or folder under a temporary name, and gives it `path` only once it is whole. */
export async function writeAtomically<T>(
  path: string,
  write: (temporaryPath: string) => T | Promise<T>,
): Promise<T> {
  const existing = await stat(permitted(path)).catch(() => undefined);
  // Renaming would replace a device or a pipe, and a link rather than the file that it names.
  if (existing && !existing.isFile() && !existing.isDirectory()) return write(path);
  const target = existing ? await realpath(path) : path;
  const temporaryPath = `${target}.${crypto.randomUUID().slice(0, 8)}.partial`;
  try {
    if (!existsSync(dirname(path))) await mkdir(dirname(path), { recursive: true });
    const result = await write(temporaryPath);
    await rename(temporaryPath, target);
    return result;
  } catch (error) {
    await rm(temporaryPath, { recursive: true, force: true }).catch(() => {});
    const isAboutOutput = (error as NodeJS.ErrnoException | undefined)?.path?.startsWith(temporaryPath);
    throw explainSystemError(error, isAboutOutput ? path : undefined);
  }
}
