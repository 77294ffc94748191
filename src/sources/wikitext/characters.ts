const TAB = 0x09;
export const NEWLINE = 0x0a;
const RETURN = 0x0d;
export const SPACE = 0x20;
export const BANG = 0x21;
export const APOSTROPHE = 0x27;
export const HYPHEN = 0x2d;
export const PERIOD = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const LESS = 0x3c;
export const EQUALS = 0x3d;
export const GREATER = 0x3e;
export const OPEN_SQUARE = 0x5b;
export const CLOSE_SQUARE = 0x5d;
export const UNDERSCORE = 0x5f;
export const OPEN_BRACE = 0x7b;
export const PIPE = 0x7c;
export const CLOSE_BRACE = 0x7d;

/** A table over all UTF-16 units that holds 1 for each of `members`. */
export function characterSet(members: string): Uint8Array {
  const set = new Uint8Array(2 ** 16);
  for (const member of members) set[member.charCodeAt(0)] = 1;
  return set;
}

export const isBlank = (code: number): boolean => code === SPACE || code === TAB || code === RETURN;

export const isAsciiLetter = (code: number): boolean => ((code | 0x20) - 0x61) >>> 0 < 26;

/** Where the run of `code` that starts at `start` ends. */
export function endOfRun(codes: Uint16Array, start: number, code: number): number {
  let at = start;
  while (codes[at] === code) at++;
  return at;
}

export function skipBlanks(codes: Uint16Array, start: number): number {
  let at = start;
  while (isBlank(codes[at])) at++;
  return at;
}

/** For a sticky pattern, whose `lastIndex` is then the end of the match. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
