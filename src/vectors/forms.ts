import { casedKey } from '../text/cased-key.ts';
import { keyOf } from '../text/key.ts';
import type { TextSettings } from '../text/settings.ts';
import type { WordList } from './word-list.ts';

/** Formats put these for the characters that they reserve, so a word is the same word with either. */
const STAND_INS = [
  [' ', '\u00a0'],
  ['\u00a0', ' '],
  [' ', '_'],
  ['|', '¦'],
  ['¦', '|'],
];

/** String's own trim would take a no-break space too, which may be a word. */
export const trimBlanks = (line: string): string => line.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, '');

/** With single spaces between its words, as a space names a phrase. */
export const spaced = (phrase: string): string => phrase.replace(/[\s_]+/g, ' ').trim();

/** The first row of each word that has capitals, by its lower case. */
export function capitalisedRows({ length, letters: { text, starts } }: WordList): Map<string, number> {
  const rows = new Map<string, number>();
  for (let row = length - 1; row >= 0; row--) {
    const word = text.slice(starts[row], starts[row + 1]);
    const lower = word.toLowerCase();
    if (lower !== word) rows.set(lower, row);
  }
  return rows;
}

/** The spellings under which a table may hold a typed word, the closest first. */
export function* formsOf(
  word: string,
  text: TextSettings | undefined,
  hasPadding: boolean,
): Iterable<string> {
  yield word;
  if (text) {
    for (const form of text.phrases ? [word, spaced(word)] : [word]) {
      const key = keyOf(form, text);
      if (text.cased) yield casedKey(form, key);
      yield key;
    }
    return;
  }
  // Nothing says how another tool treated its text, so the usual ways are tried.
  const composed = word.normalize();
  const lower = composed.toLowerCase();
  yield* [composed, lower];
  // Tables with padding rows follow nlpnet, which also turns digits into 9.
  yield keyOf(word, { foldDigits: hasPadding });
  yield* [lower.charAt(0).toUpperCase() + lower.slice(1), lower.toUpperCase(), word.normalize('NFD')];
  for (const form of [composed, lower]) {
    for (const [typed, stored] of STAND_INS) yield form.replaceAll(typed, stored);
  }
}
