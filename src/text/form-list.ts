// Finds a user's forms, of one word or several, among tokens.
import { Memo } from '../base/memo.ts';
import { composed, plainKey } from './key.ts';

export interface WrittenPiece {
  form: string;
  noSpaceAfter?: boolean;
}

export interface FormMatch<Entry> {
  entry: Entry;
  /** The index of its last piece. */
  last: number;
  written: string;
  /** The last piece ends in a period that is no part of the form, as in `vitamina C.` */
  leavesPeriod: boolean;
}

/** A token may end after any of these. */
const ATOMS = /\p{L}+|\p{N}+|./gsu;
const LOWER = /\p{Ll}/u;

/** With the hyphen of a piece such as `-se`, which a plain key drops. */
const keyOf = (piece: string): string => plainKey(`0${piece}0`).slice(1, -1);

/** A form in lower case is found in any letter case. A capital in it must be one in the text. */
export class FormList<Entry> {
  /** By key; those with the most capitals first. */
  readonly #forms = new Map<string, { capitals: number[]; entry: Entry }[]>();
  readonly #openings = new Set<string>();
  readonly #keys = new Memo(keyOf);

  /** `form` is composed, and has single spaces. */
  add(form: string, entry: Entry): void {
    const key = form.split(' ').map(keyOf).join(' ');
    const capitals = Array.from(form.matchAll(/\p{Lu}/gu), ({ index }) => index);
    const alike = [...(this.#forms.get(key) ?? []), { capitals, entry }];
    this.#forms.set(
      key,
      alike.sort((a, b) => b.capitals.length - a.capitals.length),
    );
    for (const { index } of key.matchAll(ATOMS)) if (index > 0) this.#openings.add(key.slice(0, index));
  }

  /** The longest form that starts at piece `first`. */
  matchAt(pieces: readonly WrittenPiece[], first: number): FormMatch<Entry> | undefined {
    let match: FormMatch<Entry> | undefined;
    let [key, written] = ['', ''];
    for (let last = first; last < pieces.length; last++) {
      const { form, noSpaceAfter } = pieces[last];
      key += this.#keys.get(form);
      written += form;
      const whole = this.#find(key, written);
      const leavesPeriod = !whole && last > first && form.length > 1 && form.endsWith('.');
      const entry = leavesPeriod ? this.#find(key.slice(0, -1), written) : whole;
      if (entry)
        match = { entry, last, written: leavesPeriod ? written.slice(0, -1) : written, leavesPeriod };
      if (!this.#openings.has(key)) break;
      if (!noSpaceAfter) [key, written] = [`${key} `, `${written} `];
    }
    return match;
  }

  #find(key: string, written: string): Entry | undefined {
    return this.#forms
      .get(key)
      ?.find(({ capitals }) => !capitals.some((at) => LOWER.test(composed(written)[at])))?.entry;
  }
}
