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
const DIGITS = /[0-8]/g;

export const foldDigits = (text: string): string => text.replace(DIGITS, '9');

/** The form under which a token is counted and looked up: typography and case do not change it. */
export function keyOf(text: string, settings: Pick<TextSettings, 'foldDigits'>): string {
  let key = text.toLowerCase();
  if (NEEDS_MORE_THAN_CASE.test(key)) {
    key = key
      .replace(INVISIBLES, '')
      .normalize('NFC')
      .replace(APOSTROPHES, "'")
      .replace(QUOTES, '"')
      .replace(DASHES, '-')
      .replace(ELLIPSES, '...')
      .replace(CLITIC_HYPHENS, '');
  }
  return settings.foldDigits ? foldDigits(key) : key;
}
