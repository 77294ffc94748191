/** How a message names an option: by its key in backticks, as in `minCount` or `from: 'text'`. */
export const OPTION_MENTION = /(?<=^|[\s(])`([A-Za-z][\w-]*)(?:: '?([^`']*)'?)?`/g;

/** A failure that the user can mend. Its message names the place, the cause and the way out. */
export class HalvecError extends Error {
  override name = 'HalvecError';

  /** The key of the first option that the message names. */
  get option(): string | undefined {
    return [...this.message.matchAll(OPTION_MENTION)][0]?.[1];
  }
}

/** An option or argument that makes no sense, whatever the files hold. */
export class UsageError extends HalvecError {
  override name = 'UsageError';
}

function shown(value: unknown): string {
  if (typeof value === 'string') return `the string ${JSON.stringify(value.slice(0, 60))}`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Promise) return 'a promise: await it';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'this object' : String(value);
}

export const mustBe = (name: string, wanted: string, value: unknown): UsageError =>
  new UsageError(`${name} must be ${wanted}, not ${shown(value)}.`);

/** A fault in a file, reported as `file:line: problem`. */
export function inputError(
  file: string,
  line: number | undefined,
  problem: string,
  cause?: unknown,
): HalvecError {
  return new HalvecError(
    `${file}${line === undefined ? '' : `:${line}`}: ${problem}`,
    cause === undefined ? undefined : { cause },
  );
}

/** A fault of a file as a whole. */
export const fileError = (file: string, problem: string, cause?: unknown): HalvecError =>
  inputError(file, undefined, problem, cause);

const SYSTEM_PROBLEMS: Record<string, string> = {
  ENOENT: 'no such file or folder. Check the path.',
  ENOTDIR: 'part of this path is a file, not a folder. Check the path.',
  ENAMETOOLONG: 'this name is too long for a file. Check the path.',
  EISDIR: 'this is a folder, and a file is needed. Check the path.',
  EACCES: 'permission denied. Check who may read or write it.',
  EPERM: 'the system does not allow this. Close any program that has it open, and check who may write it.',
  EBUSY: 'another program is using this. Close it, and run the command again.',
  EIO: 'the disk failed to read or write. Check the disk, and run the command again.',
  ESPIPE: 'this format cannot be written to a pipe. Name a file.',
  EROFS: 'the disk is read-only. Write somewhere else.',
  ENOSPC: 'the disk is full. Free some room, and run the command again.',
  EDQUOT: 'the disk quota is used up. Free some room, and run the command again.',
  EFBIG: 'the file is larger than this disk allows. Write somewhere else.',
};

const TOO_MANY_FILES = 'too many files are open. Raise the limit with "ulimit -n", or lower `threads`.';

/** Threads, native addons and LevelDB give the system's words for it, and not its code. */
function isOutOfDescriptors(error: unknown): boolean {
  const { code, message, cause } = (error ?? {}) as { code?: string; message?: string; cause?: unknown };
  // Our own messages may quote any word of the user's.
  const words = error instanceof HalvecError ? '' : `${code} ${message}`;
  const isSaid = /\bE[MN]FILE\b|Too many open files/.test(words);
  return isSaid || (cause !== undefined && isOutOfDescriptors(cause));
}

/** Puts an operating-system error about `path` into plain words; any other error is returned as it is. */
export function explainSystemError(error: unknown, path?: string): unknown {
  if (isOutOfDescriptors(error)) return new HalvecError(TOO_MANY_FILES, { cause: error });
  const { code = '', path: reported } = (error ?? {}) as { code?: string; path?: string };
  if (!Object.hasOwn(SYSTEM_PROBLEMS, code)) return error;
  const place = path ?? reported;
  return new HalvecError(`${place ? `${place}: ` : ''}${SYSTEM_PROBLEMS[code]}`, { cause: error });
}
