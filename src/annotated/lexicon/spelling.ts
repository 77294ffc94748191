import { INVISIBLE, visibleLetters } from '../../text/key.ts';

const UNUSUAL = new RegExp(`[\\u0300-\\u036f\\ufb00-\\ufb06’${INVISIBLE}]`);

/** A form as dictionaries and lemmas spell it: composed, with plain apostrophes and nothing invisible. */
export const cleanSpelling = (form: string): string =>
  UNUSUAL.test(form) ? visibleLetters(form).replaceAll('’', "'") : form;
