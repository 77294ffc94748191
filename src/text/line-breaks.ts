import type { LanguageRules } from './languages/rules.ts';
import { startsLower } from './letter-case.ts';
import { isAbbreviation } from './sentences.ts';

const LINE_END = /[\n\r]/;
const BLANK_LINE = /(?:\r\n|\r(?!\n)|\n)[^\n\r]*[\n\r]/;
const LAST_WORD = /[\p{L}\p{M}]+$/u;
const STOPPED = /[.!?…]["'”’»)\]]*$/;
const UNFINISHED = /(?:[,([«“&]|\p{L}-)$/u;
/** A line this long that starts in lower case is the middle of wrapped prose, not a heading. */
const WRAPPED_LENGTH = 50;
/** Only a line's end is looked at, and a longer line was not wrapped. */
const MAX_WRAPPED_LENGTH = 200;

/** Whether the white space between two words holds a blank line. */
export const isParagraphGap = (gap: string): boolean => gap.length > 1 && BLANK_LINE.test(gap);

function goesOn(line: string, following: string, rules: LanguageRules): boolean {
  if (line.endsWith('.') && !line.endsWith('..')) {
    return isAbbreviation(LAST_WORD.exec(line.slice(-16, -1))?.[0] ?? '', rules);
  }
  if (following === '' || startsLower(following)) return true;
  const ending = line.slice(-16);
  if (STOPPED.test(ending)) return false;
  if (UNFINISHED.test(ending) || rules.linkingWords.has(LAST_WORD.exec(ending)?.[0] ?? '')) return true;
  const isWrapped = line.length >= WRAPPED_LENGTH && line.length < MAX_WRAPPED_LENGTH && startsLower(line);
  return isWrapped && !/[:;]$/.test(ending);
}

/**
 * Whether the white space from `start` to `end` surely ends a sentence: a blank line does, and a single line
 * break unless the sentence plainly goes on. At the end of `text`, more is assumed to come.
 */
export function breaksSentence(text: string, start: number, end: number, rules: LanguageRules): boolean {
  const gap = text.slice(start, end);
  if (!LINE_END.test(gap)) return false;
  if (isParagraphGap(gap)) return true;
  const before = text.slice(Math.max(0, start - MAX_WRAPPED_LENGTH), start);
  const line = before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
  return !goesOn(line.trimStart(), text.charAt(end), rules);
}
