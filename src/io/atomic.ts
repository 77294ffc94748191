import { existsSync } from 'node:fs';
import { mkdir, open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { explainSystemError } from '../base/errors.ts';
import { permitted } from './confinement.ts';
import { partialPath } from './partial.ts';

/** Windows refuses to rename for as long as a virus scanner or an indexer looks at the file. */
const HELD = ['EPERM', 'EACCES', 'EBUSY'];
const MILLISECONDS_BETWEEN_TRIES = [10, 20, 40, 80, 160, 320, 640, 1280];
/** Some systems cannot flush a folder, or anything at all, or a file that is read-only. */
const UNFLUSHABLE = ['EINVAL', 'ENOTSUP', 'ENOSYS', 'EBADF', 'EISDIR', 'EPERM', 'EACCES'];

const isOneOf = (codes: string[], error: unknown): boolean =>
  codes.includes((error as NodeJS.ErrnoException).code ?? '');

/** Waits until the disk has a file's bytes, or a folder's list of names. */
async function flush(path: string): Promise<void> {
  try {
    const file = await open(path, process.platform === 'win32' ? 'r+' : 'r');
    await file.sync().finally(() => file.close());
  } catch (error) {
    if (!isOneOf(UNFLUSHABLE, error)) throw error;
  }
}

async function flushWhole(path: string): Promise<void> {
  if ((await stat(path)).isDirectory())
    for (const name of await readdir(path)) await flushWhole(join(path, name));
  await flush(path);
}

/** Makes a folder and any that lead to it, so that they outlast a power cut. */
export async function makeFolder(path: string): Promise<void> {
  if (existsSync(path)) return;
  const parent = dirname(resolve(path));
  if (parent !== resolve(path)) await makeFolder(parent);
  await mkdir(path, { recursive: true });
  await flush(parent);
}

async function renamePatiently(from: string, to: string): Promise<void> {
  for (const wait of MILLISECONDS_BETWEEN_TRIES) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!isOneOf(HELD, error)) throw error;
      await new Promise((resume) => setTimeout(resume, wait));
    }
  }
  return rename(from, to);
}

/** Windows lets a file that halvec is reading be moved, though not replaced. Its reader keeps the old bytes. */
async function replaceHeldFile(from: string, to: string): Promise<void> {
  const aside = await partialPath(to);
  await rename(to, aside);
  try {
    await rename(from, to);
  } catch (error) {
    await renamePatiently(aside, to);
    throw error;
  }
  await rm(aside).catch(() => {});
}

/** Gives a finished file or folder its name. After a power cut, `to` is either all of it or what it was before. */
export async function commit(from: string, to: string): Promise<void> {
  await flushWhole(from);
  await renamePatiently(from, to).catch(async (error) => {
    const isFile = (await stat(to).catch(() => undefined))?.isFile();
    if (!isFile || !isOneOf(HELD, error)) throw error;
    await replaceHeldFile(from, to);
  });
  await flush(dirname(to));
}

/**
 * Has `write` make a file or folder under a temporary name, and gives it `path` only once it is whole and, unless it
 * is expendable, on the disk.
 */
export async function writeAtomically<T>(
  path: string,
  write: (temporaryPath: string) => T | Promise<T>,
  { isExpendable = false }: { isExpendable?: boolean } = {},
): Promise<T> {
  const existing = await stat(permitted(path)).catch(() => undefined);
  // Renaming would replace a device or a pipe, and a link rather than the file that it names.
  if (existing && !existing.isFile() && !existing.isDirectory()) return write(path);
  const target = existing ? await realpath(path) : path;
  const temporaryPath = await partialPath(target);
  try {
    await (isExpendable ? mkdir(dirname(path), { recursive: true }) : makeFolder(dirname(path)));
    const result = await write(temporaryPath);
    await (isExpendable ? renamePatiently : commit)(temporaryPath, target);
    return result;
  } catch (error) {
    await rm(temporaryPath, { recursive: true, force: true }).catch(() => {});
    const isAboutOutput = (error as NodeJS.ErrnoException | undefined)?.path?.startsWith(temporaryPath);
    throw explainSystemError(error, isAboutOutput ? path : undefined);
  }
}
