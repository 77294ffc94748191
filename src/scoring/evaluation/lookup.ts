import { composed } from '../../text/key.ts';
import type { VectorTable } from '../../vectors/table.ts';

/** The row that stands for a word, or -1. */
export type Lookup = (word: string) => number;

export const fold = (word: string): string => composed(word).toLowerCase();

export const isLowerCase = ({ text }: VectorTable): boolean => text !== undefined && !text.cased;

/** Published scores ignore case: all the spellings of a word get the vector of the most frequent one. */
export function caselessLookup(table: VectorTable): Lookup {
  if (isLowerCase(table)) return (word) => table.indexOf(word);
  // Only the words that folding changes need an entry; the table's own index finds the rest.
  const firstOtherSpelling = new Map<string, number>();
  for (let row = table.size - 1; row >= 0; row--) {
    const word = table.words.at(row);
    if (fold(word) !== word) firstOtherSpelling.set(fold(word), row);
  }
  return (word) => {
    const [plain, other = -1] = [table.words.indexOf(fold(word)), firstOtherSpelling.get(fold(word))];
    if (plain >= 0 && other >= 0) return Math.min(plain, other);
    return plain < 0 && other < 0 ? table.indexOf(word) : Math.max(plain, other);
  };
}
