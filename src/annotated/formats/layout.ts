// Which field of a token is the word, the tag or the lemma. The files of most tools do not say.

/** What a file's first lines tell its parser. It is plain data, so that any thread can parse any part of the file. */
export interface Layout {
  /** Between a token's fields. A space stands for any run of spaces. */
  separator: string;
  /** How many there are, and where each stands. */
  fields: number;
  form: number;
  tag: number;
  lemma?: number;
  /** Where a row has its own number, or its sentence's. */
  tokenNumber?: number;
  sentenceNumber?: number;
  /** The line that names the columns. */
  heading?: number;
}

export const isMostly = <Item>(
  items: readonly Item[],
  test: (item: Item, index: number) => boolean,
): boolean => items.filter(test).length > items.length / 2;

const initialOf = (word: string): string => word.slice(0, 1).normalize('NFD').slice(0, 1).toLowerCase();

/** A lemma starts as its word does, and is in capitals only if that is. */
function mayBeLemma(cell: string, form: string): boolean {
  return initialOf(cell) === initialOf(form) && (/\p{Ll}/u.test(cell) || !/\p{Ll}/u.test(form));
}

/** The one of `fields` that holds lemmas, if any does. */
export function findLemmas(rows: string[][], form: number, fields: number[]): number | undefined {
  // TreeTagger's mark for a word that it does not know.
  const words = rows.filter((row) => /^\p{L}/u.test(row[form]) && !row.includes('<unknown>'));
  const shares = fields.map((field) => words.filter((row) => mayBeLemma(row[field], row[form])).length);
  const best = Math.max(...shares);
  return best > words.length / 2 ? fields[shares.lastIndexOf(best)] : undefined;
}

export const isLemma = (cell: string | undefined): cell is string =>
  !!cell && cell !== '_' && cell !== '<unknown>' && cell !== '@card@';
