import { plainKey } from './key.ts';
import type { LanguageRules } from './languages/rules.ts';
import { startsCapital, startsLower } from './letter-case.ts';
import { kindOf } from './token-kinds.ts';

const LINE_END = /[\n\r]/;
const BLANK_LINE = /(?:\r\n|\r(?!\n)|\n)[^\n\r]*[\n\r]/;
const LAST_WORD = /(?:\p{L}\.)*[\p{L}\p{M}]+$/u;
const FIRST_WORD = /^[\p{L}\p{M}]*/u;
const INITIAL = /^\p{Lu}$/u;
const STOPPED = /[.!?…]["'”’»)\]]*(?:\[[^[\]]{1,12}\]|[⁰¹²³⁴-⁹])*$/;
const HOLDS_STOP = /[\p{L}\p{N})»”"][.!?…]["'”’»)\]]*(?:\s|\[|$)/u;
const UNFINISHED = /(?:[,([«“&]|[\p{L}\p{M}\d][-\u2010])$/u;
const OPENS_ITEM = /^(?:[-–—•*#@$>|]|(?:\d{1,3}|[a-z])[.)] )/;
const LOWER_WORDS = /(?<!\p{L})\p{Ll}{4}/u;
/** A shorter line that ends in a bare word is a heading, a verse or an item. */
const WRAPPED_LENGTH = 45;
/** Only a line's end is looked at, and a longer line was not wrapped. */
const MAX_WRAPPED_LENGTH = 200;
/** Wider text is taken for wrapped only where many lines show it. */
const USUAL_WIDTH = 100;
/** How much longer than a full line the next may be. */
const UNEVENNESS = 1.15;

/** Whether the white space between two words holds a blank line. */
export const isParagraphGap = (gap: string): boolean => gap.length > 1 && BLANK_LINE.test(gap);

const lastWordOf = (text: string): string => LAST_WORD.exec(text.slice(-16))?.[0] ?? '';

const endsUnfinished = (line: string, rules: LanguageRules): boolean =>
  UNFINISHED.test(line.slice(-3)) || rules.linkingWords.has(lastWordOf(line));

/**
 * Whether a full line of prose goes on with a name or a number. A headline is followed by a longer line, or by one
 * that opens as a sentence does, or by other lines with no full stop.
 */
function wrapsInto(line: string, rest: string, isWhole: boolean, rules: LanguageRules): boolean {
  const word = plainKey(FIRST_WORD.exec(rest)?.[0] ?? '');
  const length = rest.search(LINE_END);
  if (length < 0 && !isWhole && rest.length < MAX_WRAPPED_LENGTH) return true;
  if (rules.openers.has(word) || rules.linkingWords.has(word) || OPENS_ITEM.test(rest)) return false;
  const next = (length < 0 ? rest : rest.slice(0, length)).trimEnd();
  if (line.length > USUAL_WIDTH || next.length > UNEVENNESS * (line.length + word.length)) return false;
  return HOLDS_STOP.test(next) || endsUnfinished(next, rules);
}

function goesOn(line: string, rest: string, isWhole: boolean, rules: LanguageRules): boolean {
  if (line.endsWith('.') && !line.endsWith('..')) {
    const word = lastWordOf(line.slice(0, -1));
    const kind = rules.abbreviations.get(plainKey(word));
    if (INITIAL.test(word) || kind === 'leading') return true;
    const mayGoOn = kind === 'doubtful' || (kind === 'closing' && !startsCapital(rest));
    return mayGoOn && line.length < MAX_WRAPPED_LENGTH;
  }
  if (rest === '' || (startsLower(rest) && !OPENS_ITEM.test(rest))) return true;
  if (STOPPED.test(line.slice(-40))) return false;
  if (endsUnfinished(line, rules)) return true;
  if (line.length < WRAPPED_LENGTH || line.length >= MAX_WRAPPED_LENGTH || /[:;]$/.test(line)) return false;
  // Posts, a line each, close with an address or a tag.
  if (kindOf(line.slice(line.lastIndexOf(' ') + 1))) return false;
  return startsLower(line) || (LOWER_WORDS.test(line) && wrapsInto(line, rest, isWhole, rules));
}

/**
 * Whether the white space from `start` to `end` surely ends a sentence: a blank line does, and a single line
 * break unless the sentence plainly goes on. Unless `text` is whole, more is assumed to come.
 */
export function breaksSentence(
  text: string,
  [start, end]: [number, number],
  isWhole: boolean,
  rules: LanguageRules,
): boolean {
  const gap = text.slice(start, end);
  if (!LINE_END.test(gap)) return false;
  if (isParagraphGap(gap)) return true;
  if (gap.startsWith('\u00ad')) return false;
  const before = text.slice(Math.max(0, start - MAX_WRAPPED_LENGTH), start);
  const line = before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
  return !goesOn(line.trimStart(), text.slice(end, end + MAX_WRAPPED_LENGTH), isWhole, rules);
}
