import { decodeHTMLStrict } from 'entities/decode';
import { matchAt } from './characters.ts';
import type { Prose } from './prose.ts';

export const SPACES = '\t\r\v\f\u0085\u00a0\u2002\u2003\u2009\u200a\u2028\u2029\u202f';
export const INVISIBLE = '\0\u00ad\u200b\u200e\u200f\u2060\ufeff';
const ENTITY = /&#?\w{1,32};/y;

/** Writes an entity, an unusual space or an invisible mark as it reads, and returns where to go on from. */
export function writeCharacter(prose: Prose, text: string, at: number): number {
  const written = (text[at] === '&' && matchAt(ENTITY, text, at)?.[0]) || text[at];
  const character = written === '&nbsp;' ? ' ' : written.length > 1 ? decodeHTMLStrict(written) : written;
  if (character === '\n' || SPACES.includes(character)) prose.space();
  else if (!INVISIBLE.includes(character)) prose.write(character);
  return at + written.length;
}
