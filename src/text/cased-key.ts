import { composed } from './key.ts';

const LETTERS = /\p{L}/gu;

/** The key of `text` with the text's capitals put back: `D'Ávila` for `D’Ávila`. */
export function casedKey(text: string, key: string): string {
  if (text === key || text.toLowerCase() === key) return text;
  const letters = composed(text).match(LETTERS) ?? [];
  let next = 0;
  return key.replace(LETTERS, (letter) => {
    const written = letters[next++];
    return written?.toLowerCase() === letter ? written : letter;
  });
}
