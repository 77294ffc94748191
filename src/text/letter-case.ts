const LOWER_START = /^\p{Ll}/u;
const CAPITAL_START = /^\p{Lu}/u;

export const startsLower = (text: string): boolean => LOWER_START.test(text);
export const startsCapital = (text: string): boolean => CAPITAL_START.test(text);
export const isCapitals = (text: string): boolean =>
  text.length > 1 && startsCapital(text) && text === text.toUpperCase();
export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** A lower-case word in the letter case of another. */
export function casedLike(model: string, word: string): string {
  if (isCapitals(model)) return word.toUpperCase();
  return startsCapital(model) ? capitalised(word) : word;
}
