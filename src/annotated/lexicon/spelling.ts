import { composed, INVISIBLE } from '../../text/key.ts';

const UNUSUAL = new RegExp(`[\\u0300-\\u036f’${INVISIBLE}]`);
const INVISIBLES = new RegExp(`[${INVISIBLE}]`, 'g');

/** A form as dictionaries and lemmas spell it: composed, with plain apostrophes and nothing invisible. */
export const cleanSpelling = (form: string): string =>
  UNUSUAL.test(form) ? composed(form.replace(INVISIBLES, '').replaceAll('’', "'")) : form;
