import { HalvecError } from '../base/errors.ts';
import { bare } from '../text/accents.ts';
import { Ranking } from './ranking.ts';
import type { WordList } from './word-list.ts';

const SUGGESTIONS = 5;
export const MAX_LETTERS = 64;
/** Any other edit costs 1. */
const ACCENT_OR_CASE = 0.25;
export const TIGHT_OPERATOR = /.\+\p{L}|\s-\p{L}/u;

export class UnknownWordError extends HalvecError {
  override name = 'UnknownWordError';

  constructor(
    readonly word: string,
    readonly suggestions: string[],
    phraseAdvice = '',
  ) {
    const near = suggestions.length > 0 ? ` Near spellings: ${suggestions.join(', ')}.` : '';
    const advice = TIGHT_OPERATOR.test(word)
      ? ' In an expression, put a space on each side of + and -.'
      : phraseAdvice;
    super(`"${word}" is not in the vocabulary.${near}${advice}`);
  }
}

const costs = Array.from({ length: MAX_LETTERS + 4 }, () => new Float32Array(MAX_LETTERS + 1));

/** Edit distance with swaps from `word` to a stretch of `text`; infinite once it must pass `limit`. */
function distance(word: string, text: string, start: number, length: number, limit: number): number {
  for (let column = 0; column <= word.length; column++) costs[0][column] = column;
  for (let line = 1; line <= length; line++) {
    const [above, here] = [costs[line - 1], costs[line]];
    const unit = text.charCodeAt(start + line - 1);
    here[0] = line;
    let least = line;
    for (let column = 1; column <= word.length; column++) {
      const typed = word.charCodeAt(column - 1);
      const change = typed === unit ? 0 : bare(typed) === bare(unit) ? ACCENT_OR_CASE : 1;
      let cost = Math.min(above[column - 1] + change, above[column] + 1, here[column - 1] + 1);
      if (line > 1 && unit === word.charCodeAt(column - 2) && typed === text.charCodeAt(start + line - 2)) {
        cost = Math.min(cost, costs[line - 2][column - 2] + 1);
      }
      here[column] = cost;
      if (cost < least) least = cost;
    }
    if (least > limit) return Number.POSITIVE_INFINITY;
  }
  return costs[length][word.length];
}

export const areOneEditApart = (word: string, other: string): boolean =>
  word.length <= MAX_LETTERS &&
  Math.abs(word.length - other.length) <= 1 &&
  distance(word, other, 0, other.length, 1) <= 1;

/** A bit for each bare letter in a stretch of text. Letters may share a bit. */
function lettersIn(text: string, start: number, end: number): number {
  let bits = 0;
  for (let at = start; at < end; at++) bits |= 1 << (bare(text.charCodeAt(at)) & 31);
  return bits;
}

function hasMoreBits(bits: number, most: number): boolean {
  let rest = bits;
  for (let count = 1; count <= most; count++) rest &= rest - 1;
  return rest !== 0;
}

/** Returns the function that lists the words spelt most like a given one, the more frequent first. */
export function spellingSearch(words: WordList): (word: string) => string[] {
  const { text, starts } = words.letters;
  const letters = new Int32Array(words.length).map((_, row) => lettersIn(text, starts[row], starts[row + 1]));
  return (word) => {
    if (word.length > MAX_LETTERS) return [];
    const nearest = new Ranking(SUGGESTIONS);
    const typed = lettersIn(word, 0, word.length);
    let limit = word.length <= 4 ? 1.5 : 2.5;
    for (let row = 0; row < words.length; row++) {
      const length = starts[row + 1] - starts[row];
      if (Math.abs(length - word.length) > limit) continue;
      // Each letter that only one of the two has takes an edit.
      if (hasMoreBits(typed & ~letters[row], limit) || hasMoreBits(letters[row] & ~typed, limit)) continue;
      const cost = distance(word, text, starts[row], length, limit);
      if (cost > limit) continue;
      nearest.add(row, -cost);
      limit = Math.min(limit, -nearest.floor - ACCENT_OR_CASE);
    }
    return nearest.best().map(({ row }) => words.at(row));
  };
}

/** The rows of the first `limit` words that begin with `prefix`. A bare letter in it also stands for its accented ones. */
export function rowsBeginning(words: WordList, prefix: string, limit: number): number[] {
  const { text, starts } = words.letters;
  const rows: number[] = [];
  for (let row = 0; row < words.length && rows.length < limit; row++) {
    if (starts[row + 1] - starts[row] < prefix.length) continue;
    let at = 0;
    for (; at < prefix.length; at++) {
      const unit = text.charCodeAt(starts[row] + at);
      if (prefix.charCodeAt(at) !== unit && prefix.charCodeAt(at) !== bare(unit)) break;
    }
    if (at === prefix.length) rows.push(row);
  }
  return rows;
}
