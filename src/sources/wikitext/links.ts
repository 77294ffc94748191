import { composed } from '../../text/key.ts';
import { COLON, PIPE, skipBlanks } from './characters.ts';
import type { Page } from './page.ts';

const MAX_PREFIX = 64;
const MEDIA_FILE =
  /\.(?:jpe?g|png|gif|svg|tiff?|webp|xcf|bmp|og[gav]|opus|mp[34]|mpe?g|wav|flac|midi?|webm|pdf|djvu|stl)\s*$/i;
const LANGUAGE_CODE = /^(?:[a-z]{2,3}(?:-[a-z]+){0,2}|simple)$/;
const SISTER_PROJECT = /^(?:[wsqbnv]|wikt|voy|wiktionary)$/i;
/** Unlabelled, these name a project page, or go to the sidebar. */
const PROJECT_PAGE = /^(?:commons|dmoz|meta|wiki(?:p[eé]dia|source|quote|books|news|voyage|data))$/i;

/** Titles ignore the case of their namespace, and take `_` for a space. */
export const normalizeName = (name: string): string =>
  composed(name).replaceAll('_', ' ').trim().toLowerCase();

/**
 * Where the visible text begins in a link whose inside runs from `start` to `end`. A file, a category
 * or a link to another language shows none, which gives `end`.
 */
export function startOfLabel(page: Page, start: number, end: number, hiddenNamespaces: Set<string>): number {
  const { codes, text } = page;
  const pipe = page.find(PIPE, start, end);
  const hasLabel = pipe + 1 < end;
  const target = skipBlanks(codes, start);
  if (codes[target] === COLON) return hasLabel ? pipe + 1 : target + 1;
  const prefixLimit = Math.min(pipe, target + MAX_PREFIX);
  const colon = page.find(COLON, target, prefixLimit);
  if (colon === prefixLimit) return hasLabel ? pipe + 1 : start;
  const prefix = text.slice(target, colon);
  if (hiddenNamespaces.has(normalizeName(prefix))) return end;
  if (MEDIA_FILE.test(text.slice(Math.max(colon, pipe - 16), pipe))) return end;
  if (hasLabel) return pipe + 1;
  if (SISTER_PROJECT.test(prefix)) return colon + 1;
  return LANGUAGE_CODE.test(prefix) || PROJECT_PAGE.test(prefix) ? end : start;
}
