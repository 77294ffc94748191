import type { TextSettings } from './settings.ts';

/** Soft hyphen, zero-width marks, direction marks and the byte-order mark, as a character class's content. */
export const INVISIBLE = '\\u00ad\\u200b-\\u200f\\u202a-\\u202e\\u2060\\u2066-\\u2069\\ufeff';

/** Lower-case Latin letters, digits and plain punctuation, which most tokens are made of, need no further work. */
const NEEDS_MORE_THAN_CASE = /[^a-z0-9à-öø-ž.,;:()!?"%/]|\.\./;
const INVISIBLES = new RegExp(`[${INVISIBLE}]`, 'g');
const APOSTROPHES = /[‘’‚‛‹›ʼ´`′]/g;
const QUOTES = /[“”„‟«»″]|''/g;
const DASHES = /[-\u2010-\u2015\u2212]+/g;
const ELLIPSES = /[.…]{2,}|…/g;
const CLITIC_HYPHENS = /^-(?=\p{L})|(?<=\p{L})-$/gu;
const LIGATURES = /[\ufb00-\ufb06]/g;
const DIGITS = /[0-8]/g;
/** Longer than Unicode's stream-safe text allows. Putting such a run in order takes quadratic time. */
const PILE_OF_MARKS = /\p{M}{31}/u;

/** In NFC, unless it holds a pile of combining marks. */
export const composed = (text: string): string =>
  text.length > 31 && PILE_OF_MARKS.test(text) ? text : text.normalize();

/** The letters that a reader sees: composed, with ligatures taken apart and nothing invisible. */
export const visibleLetters = (text: string): string =>
  composed(text.replace(INVISIBLES, '').replace(LIGATURES, (ligature) => ligature.normalize('NFKC')));

export const foldDigits = (text: string): string => text.replace(DIGITS, '9');

/** The form under which a token is counted and looked up: typography and case do not change it. */
export function keyOf(text: string, settings: Pick<TextSettings, 'foldDigits'>): string {
  let key = text.toLowerCase();
  if (NEEDS_MORE_THAN_CASE.test(key)) {
    key = visibleLetters(key)
      .replace(APOSTROPHES, "'")
      .replace(QUOTES, '"')
      .replace(DASHES, '-')
      .replace(ELLIPSES, '...')
      .replace(CLITIC_HYPHENS, '');
  }
  return settings.foldDigits ? foldDigits(key) : key;
}

export const plainKey = (text: string): string => keyOf(text, { foldDigits: false });
