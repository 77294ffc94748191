import { keyOf } from '../text/key.ts';
import type { TextSettings } from '../text/settings.ts';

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

/** The spellings under which a table may hold a typed word, the closest first. */
export function* formsOf(
  word: string,
  text: TextSettings | undefined,
  hasPadding: boolean,
): Iterable<string> {
  yield word;
  if (text) return yield keyOf(word, text);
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
