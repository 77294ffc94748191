// What stands around a sentence's end: closing marks, note marks, brackets and the labels of items.
import { isWord, type ShapedToken, touches } from './shape.ts';
import { kindOf } from './token-kinds.ts';

export type Tokens = readonly ShapedToken[];

/** Where a sentence might end. */
export interface Place {
  tokens: Tokens;
  /** The sentence's first token. */
  first: number;
  /** The first token of the next one. */
  next: number;
}

const STOP = /^[.!?]+$/;
const CLOSER = /^["')\]}*]$/;
const ITEM_LABEL = /^(?:\d{1,3}(?:\.\d+)*[ºª°]?|[IVX]{1,4}|[a-h])\.?$/;
const FIRST_LABEL = /^[1Ia]\.?$/;
const BEFORE_LABEL = /^(?:[-•§*]|art|artigo)\.?$/;
const NOTE_NUMBER = /^(?:\d{1,3}|[⁰¹²³⁴-⁹]+)(?:,\d{1,3})*$/;
const SHORT_OR_NUMBER = /^(?:\p{L}{0,2}|\d{1,3})$/u;
/** How far to look past opening marks for a sentence's first word. */
const MAX_OPENING_MARKS = 3;
/** As in `[carece de fontes?]`. */
const MAX_NOTE_TOKENS = 6;
/** How far anything else is looked for. */
export const MAX_REACH = 100;

export const isStop = ({ key }: ShapedToken): boolean => STOP.test(key);
/** An abbreviation may hold its period. */
export const endsInStop = (token: ShapedToken): boolean => token.key.endsWith('.') || isStop(token);
export const isCloser = ({ key }: ShapedToken): boolean => CLOSER.test(key);
export const isEmoticon = ({ text }: ShapedToken): boolean => kindOf(text) === 'emoticon';

export function firstWord(tokens: Tokens, from: number): number {
  const last = Math.min(from + MAX_OPENING_MARKS, tokens.length - 1);
  let index = from;
  while (index < last && !isWord(tokens[index])) index++;
  return index;
}

/** The other end of a note mark such as `[12]`, if one has an end at `index`. */
function otherEndOfNote(tokens: Tokens, index: number, step: 1 | -1): number | undefined {
  const [own, other] = step > 0 ? '[]' : '][';
  if (tokens[index].key !== own) return undefined;
  for (let length = 2; length <= MAX_NOTE_TOKENS; length++)
    if (tokens[index + step * length]?.key === other) return index + step * length;
  return undefined;
}

/** A footnote's number, as text from a PDF has it: `longo.12`. */
const isNoteNumber = (tokens: Tokens, index: number): boolean =>
  tokens[index].shape === '9' &&
  NOTE_NUMBER.test(tokens[index].text) &&
  touches(tokens[index - 1], tokens[index]) &&
  tokens[index - 1].key !== '...' &&
  !SHORT_OR_NUMBER.test(tokens[index - 2]?.key ?? '');

/** The sentence's last token that is no closing mark, note mark or emoticon. */
export function lastOwnToken({ tokens, first, next }: Place): number {
  let last = next - 1;
  while (last > Math.max(first, next - MAX_REACH) && !endsInStop(tokens[last])) {
    const note = otherEndOfNote(tokens, last, -1);
    if (note && note > first && tokens[last - 1].key !== '.') last = note - 1;
    else if (isCloser(tokens[last]) || isNoteNumber(tokens, last) || isEmoticon(tokens[last])) last--;
    else break;
  }
  return last;
}

/** Whether what comes next still belongs to the sentence: a note mark, an emoticon, the tags that close a post. */
export function isTrailedBy({ tokens, next }: Place): boolean {
  if (tokens[next].isBare) return false;
  if (isEmoticon(tokens[next])) return true;
  const note = otherEndOfNote(tokens, next, 1);
  if (note)
    return touches(tokens[next - 1], tokens[next]) || (note === next + 2 && tokens[next + 1].shape === '9');
  if (tokens.length - next > MAX_REACH) return false;
  return tokens.slice(next).every((token) => !isWord(token) || kindOf(token.text));
}

export function isInBrackets({ tokens, first, next }: Place): boolean {
  const meetsBracket = (from: number, limit: number, step: 1 | -1): boolean => {
    let depth = 0;
    for (let index = from; index !== limit && depth >= 0; index += step) {
      const { shape } = tokens[index];
      if (shape === '(' || shape === '[') depth += step;
      else if (shape === ')' || shape === ']') depth -= step;
    }
    return depth < 0;
  };
  return (
    meetsBracket(next - 1, Math.max(first, next - MAX_REACH) - 1, -1) &&
    meetsBracket(next, Math.min(tokens.length, next + MAX_REACH), 1)
  );
}

/** Whether the token at `index` numbers an item: it opens the sentence, or a list, or follows the item before. */
export function labelsItem({ tokens, first }: Place, index: number): boolean {
  const { text, opensLine } = tokens[index];
  if (!ITEM_LABEL.test(text)) return false;
  const before = tokens[index - 1];
  if (index === first || (opensLine && !before.isBare)) return true;
  if (
    index - first <= 2 &&
    BEFORE_LABEL.test(tokens[first].key) &&
    (index === first + 1 || before.key === '.')
  )
    return true;
  if (touches(before, tokens[index])) return false;
  if (before.key === ';' || (before.key === ':' && FIRST_LABEL.test(text))) return true;
  const previous = String(Number.parseInt(text, 10) - 1);
  for (let at = index - 2; at >= Math.max(first, index - MAX_REACH); at--)
    if (tokens[at].key === previous && tokens[at + 1].key === tokens[index + 1].key) return true;
  return false;
}
