// What learning lemmas and giving them must agree on: the rules, and the keys that they are kept under.
import { type Editor, editBetween, editorOf } from '../annotated/lexicon/edit.ts';
import type { ArrayReader } from '../base/named-arrays.ts';
import { capitalised } from '../text/letter-case.ts';
import { shapeOf } from '../text/shape.ts';
import { readWords, type WordList } from '../vectors/word-list.ts';

export const MAX_LEMMA_SUFFIX = 8;

/** An edit after a letter for the lemma's case: `l` lower, `c` capitalised, `f` as in the form. */
export function ruleBetween(form: string, lemma: string): string {
  const lower = lemma.toLowerCase();
  const isRecased = lemma === capitalised(lower) && form !== capitalised(form.toLowerCase());
  if (lemma !== lower && !isRecased) return `f${editBetween(form, lemma)}`;
  return (lemma === lower ? 'l' : 'c') + editBetween(form.toLowerCase(), lower);
}

function editorOfRule(rule: string): Editor {
  const edit = editorOf(rule.slice(1));
  if (rule[0] === 'f') return edit;
  return (form) => {
    const lemma = edit(form.toLowerCase());
    return lemma && rule[0] === 'c' ? capitalised(lemma) : lemma;
  };
}

/** A model's rules, by number. A guess tries dozens, so each is parsed only once. */
export class StoredRules {
  readonly texts: WordList;
  readonly #editors: Editor[];

  constructor(read: ArrayReader) {
    this.texts = readWords('lemmas/rules', read);
    this.#editors = new Array(this.texts.length);
  }

  apply(rule: number, form: string): string | undefined {
    this.#editors[rule] ??= editorOfRule(this.texts.at(rule));
    return this.#editors[rule](form);
  }
}

/** `group` is a tag, or a grammatical class. */
export const suffixKey = (group: string, form: string, length: number): string =>
  `${group}\t${shapeOf(form)}\t${length > 0 ? form.slice(-length).toLowerCase() : ''}`;

/** What a rule takes off a form's end. */
export const removedBy = (rule: string): string => rule.split('\t')[1];

/** Irregular stems have at least so many letters, and endings at most so many. */
export const MIN_STEM = 3;
export const MAX_ENDING = 7;

export const classKey = (name: string, letters: string): string => `${name}\t${letters}`;
/** Lemmas of a class are told by so many last letters. */
export const LEMMA_ENDING = 3;

export const changesNothing = (rule: string): boolean => rule.slice(1) === '\t\t';
export const lowersCase = (rule: string): boolean => rule[0] === 'l';
