// The terms of a typed query, and what it may have been meant as.
import { OPERATOR } from '../../vectors/query.ts';

export interface Span {
  start: number;
  end: number;
}

/** Quotes, brackets and a sentence's marks, which come along when a word is copied. */
const WRAPPING = /^[\p{QMark}\p{Ps}`¿¡]+|[\p{QMark}\p{Pe}`.,;:!?…]+$/gu;
const ONE_WORD = /^[\p{L}\p{M}\p{N}]+(?:[-'’][\p{L}\p{M}\p{N}]+)*$/u;

export const termsOf = (query: string): string[] =>
  query.split(OPERATOR).flatMap((piece, index) => (index % 2 ? [] : piece.trim()));

/** Where the term at the caret stands, without the spaces around it. */
export function termAt(query: string, caret: number): Span {
  const pieces = query.split(OPERATOR);
  let [index, offset] = [0, 0];
  for (; offset + pieces[index].length < caret; index += 2) offset += pieces[index].length + 1;
  const start = offset + Math.max(0, pieces[index].search(/\S/));
  return { start, end: start + pieces[index].trim().length };
}

export const replaceTerm = (query: string, term: string, replacement: string): string =>
  query
    .split(OPERATOR)
    .map((piece) => (piece.trim() === term ? piece.replace(term, () => replacement) : piece))
    .join('');

export const unwrapped = (term: string): string => term.replace(WRAPPING, '').trim();

/** Whether its spelling can say anything of its meaning, as that of `c++` or of two words cannot. */
export const isOneWord = (term: string): boolean => ONE_WORD.test(term);

/** A term with spaces around its signs: at first but for the hyphens inside words, then around all. */
export function expressionsIn(term: string): string[] {
  const readings = [/[+−–]|(?<=\s)-|-(?=\s)/g, /[-+−–]/g].map((signs) =>
    term.replace(signs, ' $& ').replace(/\s+/g, ' '),
  );
  return [...new Set(readings)].filter(
    (reading) => termsOf(reading).length > 1 && termsOf(reading).every(isOneWord),
  );
}

/** The words of a phrase, each with the sign that the phrase has in the query. */
export function sumOfWords(query: string, phrase: string): string {
  const pieces = query.split(OPERATOR).map((piece) => piece.trim());
  return phrase.split(/\s+/).join(` ${pieces[pieces.indexOf(phrase) - 1] ?? '+'} `);
}
