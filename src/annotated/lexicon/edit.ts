/** The longest prefix that inflection adds, as in Polish `naj` + `nie`. */
const MAX_PREFIX = 6;
/** A shorter stem after a prefix is likely to be chance. */
const MIN_STEM = 3;

export function sharedLength(form: string, from: number, lemma: string): number {
  let length = 0;
  while (length < lemma.length && form.charCodeAt(from + length) === lemma.charCodeAt(length)) length++;
  // Half of a surrogate pair could not be stored.
  return (lemma.charCodeAt(length - 1) & 0xfc00) === 0xd800 ? length - 1 : length;
}

/** How a form becomes its lemma, as text that words of one pattern share: `prefix`, `ending`, `new ending`. */
export function editBetween(form: string, lemma: string): string {
  let prefix = 0;
  let stem = sharedLength(form, 0, lemma);
  for (let from = 1; from <= MAX_PREFIX && stem < MIN_STEM; from++) {
    const length = sharedLength(form, from, lemma);
    if (length >= MIN_STEM) [prefix, stem] = [from, length];
  }
  return `${form.slice(0, prefix)}\t${form.slice(prefix + stem)}\t${lemma.slice(stem)}`;
}

/** Gives a form's lemma, unless the form lacks what the edit removes. */
export type Editor = (form: string) => string | undefined;

export function editorOf(edit: string): Editor {
  const [prefix, ending, added] = edit.split('\t');
  return (form) => {
    const fits =
      form.length >= prefix.length + ending.length && form.endsWith(ending) && form.startsWith(prefix);
    return (fits && form.slice(prefix.length, form.length - ending.length) + added) || undefined;
  };
}

export const applyEdit = (form: string, edit: string): string | undefined => editorOf(edit)(form);
