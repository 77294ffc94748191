// A capital, or a missing accent, means one thing in edited prose and another in a headline or a chat. So each
// token has a style, which its sentence decides. Stored models name the styles by these numbers.

import { withoutAccents } from '../../text/accents.ts';
import type { Forms } from '../tagger.ts';

/** Why a token has its letter case: by choice, as the first word, in a title, or in text of one case. */
export const CASING = { chosen: 0, opening: 1, title: 2, uniform: 3 };
/** Added where the sentence has no accents. */
export const UNACCENTED = 4;
export const STYLES = 2 * UNACCENTED;

export const casingOf = (style: number): number => style % UNACCENTED;
export const lacksAccents = (style: number): boolean => style >= UNACCENTED;

/** What a character is, as bits. A hyphen is part of a word. */
const [LOWER, UPPER, ACCENT, OTHER, HYPHEN] = [1, 2, 4, 8, 16];
const TRAITS = new Uint8Array(2 ** 16);
/** Titles leave shorter words in lower case. */
const MAX_MINOR_WORD = 4;
/** Fewer capitalised words than this are a name. */
const MIN_TITLE_WORDS = 3;

function learnTraits(unit: number): number {
  const character = String.fromCharCode(unit);
  const accent = withoutAccents(character) === character ? 0 : ACCENT;
  const letter = /\p{Lu}/u.test(character) ? UPPER : /\p{Ll}/u.test(character) ? LOWER : 0;
  TRAITS[unit] = accent | letter || (character === '-' ? HYPHEN : OTHER);
  return TRAITS[unit];
}

const traitsOfUnit = (unit: number): number => TRAITS[unit] || learnTraits(unit);

/** Those of all its characters; none unless it is a word. */
function traitsOf(form: string): number {
  let traits = 0;
  for (let at = 0; at < form.length; at++) traits |= traitsOfUnit(form.charCodeAt(at));
  return traits & OTHER || !(traits & (LOWER | UPPER)) ? 0 : traits;
}

/** Writes the style of each token of the sentence from `start` to `end`. */
export function findStyles(styles: Uint8Array, forms: Forms, start: number, end: number): void {
  let all = 0;
  let first = -1;
  let words = 0;
  let capitalisedWords = 0;
  let hasLongLower = false;
  for (let token = start; token < end; token++) {
    const traits = traitsOf(forms[token]);
    styles[token] = traits;
    if (traits === 0) continue;
    all |= traits;
    if (words++ === 0) first = token;
    if (traitsOfUnit(forms[token].charCodeAt(0)) & UPPER) capitalisedWords++;
    else hasLongLower ||= forms[token].length > MAX_MINOR_WORD;
  }
  const isUniform = !(all & UPPER) || (!(all & LOWER) && words > 1);
  const isTitle = !hasLongLower && capitalisedWords >= MIN_TITLE_WORDS && 2 * capitalisedWords > words;
  const accents = all & ACCENT ? 0 : UNACCENTED;
  for (let token = start; token < end; token++) {
    const traits = styles[token];
    if (traits === 0) continue;
    const capital = isTitle ? CASING.title : token === first ? CASING.opening : CASING.chosen;
    styles[token] = accents + (isUniform ? CASING.uniform : traits & UPPER ? capital : CASING.chosen);
  }
}
