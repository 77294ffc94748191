import { keyOf } from '../text/key.ts';
import type { TextSettings } from '../text/settings.ts';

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
  // What formats put for the characters that they reserve.
  for (const form of [composed, lower]) {
    yield* [form.replaceAll(' ', '\u00a0'), form.replaceAll(' ', '_'), form.replaceAll('|', '¦')];
  }
}
