import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isQuoted, unquoted } from '../../io/cells.ts';
import { readLines } from '../../io/lines.ts';
import { trimBlanks } from '../forms.ts';
import { NLPNET_FILES } from './names.ts';

/**
 * A word a line, in order. Blank lines and the spaces around a word do not count, nor do quotes around every word.
 * With `spaceIsWord`, a line of one space does.
 */
export async function readWordFile(path: string, encoding?: string, spaceIsWord = false): Promise<string[]> {
  const words: string[] = [];
  for await (const { lines } of readLines(path, { encoding })) {
    for (const line of lines) {
      const word = spaceIsWord && line === ' ' ? line : trimBlanks(line);
      if (word) words.push(word);
    }
  }
  return words.every(isQuoted) ? words.map(unquoted) : words;
}

/** GloVe's and word2vec's own vocabulary files put a count after each word. */
export const withoutCount = (line: string): string => line.replace(/(?<![ \t])[ \t]+\d+$/, '');

/** The words of a matrix. Numbers are counts if every line ends in one, and the words differ without them. */
export async function readRowWords(path: string, encoding?: string, spaceIsWord = false): Promise<string[]> {
  const lines = await readWordFile(path, encoding, spaceIsWord);
  if (lines.some((line) => withoutCount(line) === line)) return lines;
  const words = lines.map(withoutCount);
  return new Set(words).size === words.length ? words : lines;
}

const stemOf = (matrixPath: string): string =>
  matrixPath.replace(/(?:\.npy)?(?:\.(?:gz|bz2|xz|zst|zip))?$/i, '');

/** Where the words of a NumPy matrix are written. */
export const wordFileFor = (matrixPath: string): string => `${stemOf(matrixPath)}.vocab`;

/** Where they are looked for. */
export function findWordFile(matrixPath: string): string | undefined {
  const beside = (name: string): string => join(dirname(matrixPath), name);
  if (
    basename(matrixPath).toLowerCase() === NLPNET_FILES.matrix &&
    existsSync(beside(NLPNET_FILES.vocabulary))
  ) {
    return beside(NLPNET_FILES.vocabulary);
  }
  const endings = ['.vocab', '.vocab.txt', '.txt'].flatMap((ending) => [ending, ending.toUpperCase()]);
  const named = endings.map((ending) => stemOf(matrixPath) + ending);
  return [...named, beside(NLPNET_FILES.vocabulary), beside('vocab.txt')].find(existsSync);
}
