import { plainKey } from './key.ts';
import { isCapitals, startsCapital } from './letter-case.ts';
import type { Token } from './tokenizer.ts';

const LETTER = /^\p{L}/u;
const DIGIT = /^\p{N}/u;

/** A token's class: `a`, `Aa`, `A` or `AA` by its case, `9` for a number, and punctuation as its key. */
export function shapeOf(text: string): string {
  if (!LETTER.test(text)) return DIGIT.test(text) ? '9' : plainKey(text).slice(0, 3);
  if (!startsCapital(text)) return 'a';
  if (text.length === 1) return 'A';
  return isCapitals(text) ? 'AA' : 'Aa';
}

export interface ShapedToken extends Token {
  shape: string;
  /** A word with no period of its own, after which no sentence ends. */
  isBare: boolean;
  /** It follows a line break. */
  opensLine: boolean;
}

export const touches = (left: Token, right: Token): boolean => left.end === right.start;
export const hasCapital = ({ shape }: Pick<ShapedToken, 'shape'>): boolean => shape[0] === 'A';
export const isWord = (token: Pick<ShapedToken, 'shape'>): boolean =>
  token.shape === 'a' || token.shape === '9' || hasCapital(token);
