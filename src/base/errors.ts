/** A failure that the user can mend. Its message names the place, the cause and the way out. */
export class HalvecError extends Error {
  override name = 'HalvecError';
}

/** An option or argument that makes no sense, whatever the files hold. */
export class UsageError extends HalvecError {
  override name = 'UsageError';
}

/** A fault in a file, reported as `file:line: problem`. */
export function inputError(file: string, line: number | undefined, problem: string): HalvecError {
  return new HalvecError(`${file}${line === undefined ? '' : `:${line}`}: ${problem}`);
}

const SYSTEM_PROBLEMS: Record<string, string> = {
  ENOENT: 'no such file or folder. Check the path.',
  ENOTDIR: 'part of this path is a file, not a folder. Check the path.',
  EISDIR: 'this is a folder, and a file is needed. Check the path.',
  EACCES: 'permission denied. Check who may read or write it.',
  ESPIPE: 'this format cannot be written to a pipe. Name a file.',
  EROFS: 'the disk is read-only. Write somewhere else.',
  ENOSPC: 'the disk is full. Free some room, and run the command again.',
  EDQUOT: 'the disk quota is used up. Free some room, and run the command again.',
  EFBIG: 'the file is larger than this disk allows. Write somewhere else.',
};

/** Puts an operating-system error about `path` into plain words; any other error is returned as it is. */
export function explainSystemError(error: unknown, path?: string): unknown {
  const { code = '', path: reported } = (error ?? {}) as { code?: string; path?: string };
  if (!Object.hasOwn(SYSTEM_PROBLEMS, code)) return error;
  const place = path ?? reported;
  return new HalvecError(`${place ? `${place}: ` : ''}${SYSTEM_PROBLEMS[code]}`, { cause: error });
}
