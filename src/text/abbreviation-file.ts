import { inputError } from '../base/errors.ts';
import { readLines } from '../io/lines.ts';
import { type Abbreviations, abbreviationsIn } from './abbreviations.ts';

/** Reads a user's list: abbreviations on lines, or with commas between. `#` starts a comment. */
export async function readAbbreviationFile(path?: string): Promise<Abbreviations | undefined> {
  if (path === undefined) return undefined;
  const all: Abbreviations = [];
  for await (const { lines, firstLine } of readLines(path)) {
    for (const [index, line] of lines.entries()) {
      for (const entry of line.replace(/#.*/, '').split(/[,;\t]/)) {
        const found = abbreviationsIn(entry);
        if (!found) {
          const problem = `"${entry.trim().slice(0, 40)}" is no abbreviation`;
          throw inputError(
            path,
            firstLine + index,
            `${problem}. Put one on each line, such as "fls." or "p. ex."`,
          );
        }
        all.push(...found);
      }
    }
  }
  return all;
}
