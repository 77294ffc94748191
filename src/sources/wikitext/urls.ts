import { isAsciiLetter, matchAt } from './characters.ts';

const LINKED_URL = /\[(?:(?:[a-z]{3,6}:)?\/\/|mailto:|news:)/iy;
const URL_REST = /[^\s<>[\]{}|"]*/y;
const MAX_SCHEME = 6;

function endOfUrl(text: string, at: number): number {
  matchAt(URL_REST, text, at);
  return URL_REST.lastIndex;
}

/** Where the address ends in the external link that opens at `bracket`, if one does. */
export const endOfLinkedUrl = (text: string, bracket: number): number | undefined =>
  matchAt(LINKED_URL, text, bracket) ? endOfUrl(text, LINKED_URL.lastIndex) : undefined;

/** The address around the `://` at `colon`, without the punctuation of its sentence. */
export function bareUrlAround(text: string, colon: number): { scheme: string; end: number } {
  let start = colon;
  while (colon - start < MAX_SCHEME && isAsciiLetter(text.charCodeAt(start - 1))) start--;
  let end = endOfUrl(text, colon);
  while ('.,;:!?)'.includes(text[end - 1])) end--;
  return { scheme: text.slice(start, colon), end };
}
