import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { explainSystemError, HalvecError } from '../io/errors.ts';
import { STANDARD_INPUT } from '../io/open-bytes.ts';

export interface InputFile {
  path: string;
  size: number;
  /** In milliseconds since 1970. */
  modified: number;
  /** Standard input or a pipe: it can be read only once, and its size and time say nothing. */
  isStream: boolean;
  /** The user named this very file, not a folder or a glob that holds it. */
  isNamed: boolean;
}

/** Hidden files, the leavings of macOS, and outputs still being written. */
const isIgnoredName = (name: string): boolean => /^\.(?!\.?$)|^__MACOSX$|\.partial$/.test(name);

export const isIgnoredMember = (path: string): boolean => path.split('/').some(isIgnoredName);

const describe = (path: string, stats: Stats, isNamed: boolean): InputFile => ({
  path,
  size: stats.size,
  modified: stats.mtimeMs,
  isStream: !stats.isFile(),
  isNamed,
});

const stream = (path: string): InputFile => ({ path, size: 0, modified: 0, isStream: true, isNamed: true });

/** The files at or below the paths, in the order of their names, whatever order the disk keeps. */
function walk(paths: string[], exclude: string | undefined): InputFile[] {
  const files: InputFile[] = [];
  const seen = new Set<string>();
  const excluded = exclude === undefined ? undefined : resolve(exclude) + sep;
  const visit = (path: string, realFolder: string): void => {
    if (excluded && (resolve(path) + sep).startsWith(excluded)) return;
    const stats = statSync(path);
    // A link may lead back up the tree, and a pattern may match both a folder and its files.
    const real = stats.isDirectory() ? realpathSync.native(path) : join(realFolder, basename(path));
    if (seen.has(real)) return;
    seen.add(real);
    // Leaving out empty files also keeps `extract . > out.txt` from reading its own output.
    if (stats.isFile() && stats.size > 0) files.push(describe(path, stats, false));
    if (!stats.isDirectory()) return;
    for (const name of readdirSync(path).sort()) if (!isIgnoredName(name)) visit(join(path, name), real);
  };
  for (const path of paths) visit(path, realpathSync.native(dirname(path)));
  return files;
}

/** The files that an argument stands for. Nothing is opened. */
export async function listFiles(input: string, exclude?: string): Promise<InputFile[]> {
  if (input === STANDARD_INPUT) return [stream(input)];
  try {
    if (/[*?[{]/.test(input) && !statSync(input, { throwIfNoEntry: false })) {
      const { glob } = await import('tinyglobby');
      const matches = await glob(input, {
        onlyFiles: false,
        expandDirectories: false,
        absolute: isAbsolute(input),
      });
      if (matches.length === 0) throw new HalvecError(`${input}: no file matches. Check the pattern.`);
      return walk(matches.sort(), exclude);
    }
    const stats = statSync(input);
    if (stats.isDirectory()) return walk([input], exclude);
    return [stats.isFile() ? describe(input, stats, true) : stream(input)];
  } catch (error) {
    throw explainSystemError(error);
  }
}
