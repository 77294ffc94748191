import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { fileError } from '../base/errors.ts';

let folder: string | undefined;

/** From now on, this thread's jobs may touch nothing outside `path`. */
export function confineTo(path: string): void {
  folder = realpathSync(path);
}

/** Returns `path`, unless it leads out of the folder that this thread is confined to, through links or not. */
export function permitted(path: string): string {
  if (folder === undefined) return path;
  let existing = resolve(path);
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  const way = relative(folder, realpathSync(existing));
  // The system follows a link before a `..` after it, and `resolve` does not.
  if (isAbsolute(way) || [way, path].some((steps) => steps.replaceAll(sep, '/').split('/').includes('..'))) {
    throw fileError(
      path,
      `this is outside ${folder}, the folder of a worker. Keep the work in the shared folder, mounted at the same path on every machine.`,
    );
  }
  return path;
}
