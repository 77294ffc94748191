import { fileError } from '../base/errors.ts';
import { type ByInput, valueFor } from '../io/by-input.ts';
import { unquoted } from '../io/cells.ts';
import { readWordFile, withoutCount } from '../vectors/formats/word-files.ts';
import { spaced } from '../vectors/forms.ts';

const MAX_PHRASES = 1_000_000;

/** A comma before a space is part of a phrase, as in `Washington, D.C.`. */
const SEPARATORS = [/;/, /,(?! )/];
const QUOTED_CELL = /^"(?:[^"]|"")*"(?=[\t;,]|$)/;
/** As in word2vec's vocabulary files. */
const COUNTED = /^\S+ \d+$/;

/** Any line may have a tab before further columns. Another separator counts only if every line has it. */
function firstCells(lines: string[]): string[] {
  if (lines.every((line) => COUNTED.test(line)) && lines.some((line) => line.includes('_')))
    return lines.map(withoutCount);
  const separator = SEPARATORS.find((mark) => lines.every((line) => mark.test(line) && !line.includes('\t')));
  return lines.map((line) => unquoted(QUOTED_CELL.exec(line)?.[0] ?? line.split(separator ?? '\t')[0]));
}

/** A phrase a line, with spaces or `_` between its words. Further columns are ignored. */
export async function readPhraseList(path: string, encoding?: ByInput): Promise<string[]> {
  const lines = await readWordFile(path, valueFor(encoding, path));
  if (lines.length > MAX_PHRASES)
    throw fileError(
      path,
      `this lists ${lines.length} phrases, and the limit is ${MAX_PHRASES}. Keep the commonest.`,
    );
  const phrases = firstCells(lines).map(spaced);
  if (!phrases.some((phrase) => phrase.includes(' ')))
    throw fileError(
      path,
      'no line here has two words in its first column. Give one phrase a line, with spaces between its words.',
    );
  return [...new Set(phrases)];
}
