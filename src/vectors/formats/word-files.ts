import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readLines } from '../../io/lines.ts';
import { NLPNET_FILES } from './names.ts';

/** A word a line, in order. Blank lines and the spaces around a word do not count. */
export async function readWordFile(path: string, encoding?: string): Promise<string[]> {
  const words: string[] = [];
  for await (const { lines } of readLines(path, { encoding })) {
    for (const line of lines) {
      // String's own trim would take a no-break space too, which may be a word.
      const start = line.search(/[^ \t]/);
      let end = line.length;
      while (line[end - 1] === ' ' || line[end - 1] === '\t') end--;
      if (start >= 0) words.push(line.slice(start, end));
    }
  }
  return words;
}

const stemOf = (matrixPath: string): string => matrixPath.replace(/(?:\.npy)?(?:\.(?:gz|bz2|xz|zst))?$/i, '');

/** Where the words of a NumPy matrix are written. */
export const wordFileFor = (matrixPath: string): string => `${stemOf(matrixPath)}.vocab`;

/** Where they are looked for. */
export function findWordFile(matrixPath: string): string | undefined {
  const beside = (name: string): string => join(dirname(matrixPath), name);
  if (join(matrixPath) === beside(NLPNET_FILES.matrix) && existsSync(beside(NLPNET_FILES.vocabulary))) {
    return beside(NLPNET_FILES.vocabulary);
  }
  const named = ['.vocab', '.vocab.txt', '.txt'].map((ending) => stemOf(matrixPath) + ending);
  return [...named, beside(NLPNET_FILES.vocabulary), beside('vocab.txt')].find(existsSync);
}
