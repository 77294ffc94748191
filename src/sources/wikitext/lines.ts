import {
  BANG,
  characterSet,
  EQUALS,
  endOfRun,
  HYPHEN,
  LESS,
  NEWLINE,
  PIPE,
  skipBlanks,
} from './characters.ts';
import { type Page, UNCLOSED } from './page.ts';

const LIST_MARKS = characterSet('*#:; \t');

export interface LineStart {
  /** A `break` is a blank line, a heading, a rule or a row of a table. */
  kind: 'prose' | 'item' | 'break';
  /** Where its prose begins, which may be its end. */
  at: number;
}

export function readLineStart(page: Page, start: number, end: number): LineStart {
  const { codes } = page;
  let at = skipBlanks(codes, start);
  if (codes[at] === NEWLINE) return { kind: 'break', at };
  while (codes[at] === LESS && codes[at + 1] === BANG && page.endOf(at) !== UNCLOSED) {
    at = skipBlanks(codes, page.endOf(at));
  }
  const code = codes[at];
  // Rows are met here when a template opens their table.
  if (at < end && (code === EQUALS || code === PIPE || code === BANG)) {
    return { kind: 'break', at: page.find(NEWLINE, at, end) };
  }
  if (code === HYPHEN && page.text.startsWith('----', at))
    return { kind: 'break', at: endOfRun(codes, at, HYPHEN) };
  while (LIST_MARKS[codes[at]]) at++;
  return { kind: LIST_MARKS[code] ? 'item' : 'prose', at };
}
