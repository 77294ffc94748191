import {
  type Dirent,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { explainSystemError, HalvecError } from '../base/errors.ts';
import type { Stream } from '../base/options.ts';
import { isGlob, STANDARD_INPUT } from '../io/open-bytes.ts';
import { isIgnoredName } from './names.ts';

export interface InputFile {
  /** The argument that stands for it. */
  input: string;
  path: string;
  /** Absolute, and free of links. */
  realPath: string;
  size: number;
  /** In milliseconds since 1970. */
  modified: number;
  /** When the system last saw it change. Unlike `modified`, no program can set this back. */
  changed: number;
  /** Standard input or a pipe: it can be read only once, and its size and time say nothing. */
  isStream: boolean;
  /** The user named this very file, not a folder or a glob that holds it. */
  isNamed: boolean;
  /** What a program gave in place of a file. */
  texts?: Stream<string>;
}

type FoundFile = Omit<InputFile, 'input'>;

const describe = (path: string, realPath: string, stats: Stats, isNamed: boolean): FoundFile => ({
  path,
  realPath,
  size: stats.size,
  modified: stats.mtimeMs,
  changed: stats.ctimeMs,
  isStream: false,
  isNamed,
});

/** A space may lie among the texts that it was built from. */
const isSpace = (folder: string, entries: Dirent[]): boolean =>
  entries.some((entry) => entry.name === 'manifest.json' && entry.isFile()) &&
  /^\{\s*"kind": "space"/.test(readFileSync(join(folder, 'manifest.json'), 'latin1'));

/** The files at or below the paths, in the order of their names, whatever order the disk keeps. */
function walk(paths: string[], exclude: string | undefined): FoundFile[] {
  const files: FoundFile[] = [];
  const seen = new Set<string>();
  const spaces = exclude === undefined ? [] : [realpathSync.native(exclude) + sep];
  /** `knownPath` is the real one, where that needs no call to the system. */
  const visit = (path: string, knownPath?: string): void => {
    const stats = statSync(path);
    const realPath = knownPath ?? realpathSync.native(path);
    // A link may lead back up the tree, and a pattern may match both a folder and its files.
    if (seen.has(realPath) || spaces.some((space) => (realPath + sep).startsWith(space))) return;
    seen.add(realPath);
    // Leaving out empty files also keeps `extract . > out.txt` from reading its own output.
    if (stats.isFile() && stats.size > 0) files.push(describe(path, realPath, stats, false));
    if (!stats.isDirectory()) return;
    const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    if (isSpace(path, entries)) spaces.push(realPath + sep);
    for (const entry of entries.filter(({ name }) => !isIgnoredName(name))) {
      visit(join(path, entry.name), entry.isSymbolicLink() ? undefined : join(realPath, entry.name));
    }
  };
  for (const path of paths) visit(path);
  return files;
}

async function expand(pattern: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  // The folders that exist are meant as they are written, even with brackets: `Downloads (1)/*.txt`.
  let cwd = dirname(pattern);
  while (!existsSync(cwd) && cwd !== dirname(cwd)) cwd = dirname(cwd);
  const rest = relative(cwd, pattern).replaceAll(sep, '/');
  const caseSensitiveMatch = process.platform !== 'win32';
  const matches = await glob(rest, { cwd, caseSensitiveMatch, onlyFiles: false, expandDirectories: false });
  if (matches.length === 0) throw new HalvecError(`${pattern}: no file matches. Check the pattern.`);
  return matches.map((match) => join(cwd, match)).sort();
}

export const streamNamed = (name: string): InputFile => ({
  input: name,
  path: name,
  realPath: name,
  size: 0,
  modified: 0,
  changed: 0,
  isStream: true,
  isNamed: true,
});

async function findFiles(input: string, exclude?: string): Promise<FoundFile[]> {
  if (input === STANDARD_INPUT) return [streamNamed(input)];
  try {
    if (isGlob(input)) return walk(await expand(input), exclude);
    const stats = statSync(input);
    if (stats.isDirectory()) return walk([input], exclude);
    return [stats.isFile() ? describe(input, realpathSync.native(input), stats, true) : streamNamed(input)];
  } catch (error) {
    throw explainSystemError(error);
  }
}

/** The files that an argument stands for. None of them is opened. */
export const listFiles = async (input: string, exclude?: string): Promise<InputFile[]> =>
  (await findFiles(input, exclude)).map((file) => ({ input, ...file }));
