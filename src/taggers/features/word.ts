// What any method may know of one token.
import { keyOf } from '../../text/key.ts';
import type { TextSettings } from '../../text/settings.ts';

export const READING_KINDS = [
  'readings',
  'classes',
  'cases',
  'inflections',
  'genders',
  'otherAttributes',
] as const;
/** The tags that a lexicon lists for a word, as a set: whole, and cut down to some of their attributes. */
export type Readings = Record<(typeof READING_KINDS)[number], string>;

export interface Word {
  key: string;
  /** `u` for capitals, `l` for other letters, `9` for digits, `h` for a clitic's hyphen; runs cut to two. */
  shape: string;
  readings?: Readings;
  /** One of `CASING`. */
  casing?: number;
  /** The key as written, where missing accents leave the word in doubt. */
  unaccented?: string;
}

const classOf = (character: string): string => {
  if (/\p{Lu}/u.test(character)) return 'u';
  if (/\p{L}/u.test(character)) return 'l';
  if (/\p{N}/u.test(character)) return '9';
  return /[\p{M}\p{Cf}]/u.test(character) ? '' : character;
};
const LATIN_CLASSES = Array.from({ length: 0x180 }, (_, code) => classOf(String.fromCharCode(code)));
const NOT_PLAIN = /[^ul9]/;
const CLITIC_HYPHEN = /^[-\u2010-\u2015]+(?=[ul])|(?<=[ul])[-\u2010-\u2015]+$/g;

function shapeOf(form: string): string {
  let shape = '';
  let last = '';
  let run = 0;
  for (const character of form) {
    const kind = LATIN_CLASSES[character.charCodeAt(0)] ?? classOf(character === 'ʼ' ? "'" : character);
    if (!kind) continue;
    run = kind === last ? run + 1 : 1;
    last = kind;
    if (run <= 2) shape += kind;
  }
  // Marks go through the key's rules, so that typography changes no shape.
  return NOT_PLAIN.test(shape) ? keyOf(shape.replace(CLITIC_HYPHEN, 'h'), { foldDigits: false }) : shape;
}

export const wordOf = (form: string, text: TextSettings): Word => ({
  key: keyOf(form, text),
  shape: shapeOf(form),
});
