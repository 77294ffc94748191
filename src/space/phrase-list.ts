import { fileError } from '../base/errors.ts';
import { type ByInput, valueFor } from '../io/by-input.ts';
import { readWordFile } from '../vectors/formats/word-files.ts';
import { spaced } from '../vectors/forms.ts';

const MAX_PHRASES = 1_000_000;

/** A phrase a line, with spaces or `_` between its words. Further columns, after a tab, are ignored. */
export async function readPhraseList(path: string, encoding?: ByInput): Promise<string[]> {
  const lines = await readWordFile(path, valueFor(encoding, path));
  if (lines.length > MAX_PHRASES)
    throw fileError(
      path,
      `this lists ${lines.length} phrases, and the limit is ${MAX_PHRASES}. Keep the commonest.`,
    );
  const phrases = lines.map((line) => spaced(line.split('\t')[0]));
  if (!phrases.some((phrase) => phrase.includes(' ')))
    throw fileError(
      path,
      'no line here has two words. Give one phrase a line, with spaces between its words.',
    );
  return [...new Set(phrases)];
}
