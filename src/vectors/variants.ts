// Tells by spelling alone whether a word that is already near another in use is a form of it.
import { withoutAccents } from '../text/accents.ts';
import { areOneEditApart } from './spelling.ts';

/** Words of a long stem may differ in a long ending, and those of a short stem only in a short one. */
const STEMS = [
  { letters: 4, shorterEnding: 3, longerEnding: 7 },
  { letters: 3, shorterEnding: 1, longerEnding: 4 },
  { letters: 2, shorterEnding: 1, longerEnding: 2 },
];
const LETTERS_FOR_AN_EDIT = 5;

/** Without what spelling reforms and typists change most, and with the plurals of _-ão_ undone. */
const skeletonOf = (word: string): string =>
  withoutAccents(word.toLowerCase())
    .replaceAll('ph', 'f')
    .replaceAll('y', 'i')
    .replace(/(?<=[aeiou])z/g, 's')
    .replace(/[.']|(?<![cnl])h(?=\p{L})/gu, '')
    .replace(/[ao]es$/, 'ao')
    .replace(/(\p{L})\1+/gu, '$1');

function shareStem(first: string, second: string): boolean {
  const [shorter, longer] = [Math.min(first.length, second.length), Math.max(first.length, second.length)];
  let stem = 0;
  while (stem < shorter && first[stem] === second[stem]) stem++;
  return STEMS.some(
    ({ letters, shorterEnding, longerEnding }) =>
      stem >= letters && shorter - stem <= shorterEnding && longer - stem <= longerEnding,
  );
}

function areForms(first: string, second: string): boolean {
  // 1990 is no form of 1991.
  if (first === second || /\d/.test(first + second)) return first === second;
  const mayBeRespelt = first.length >= LETTERS_FOR_AN_EDIT && first[0] === second[0];
  return shareStem(first, second) || (mayBeRespelt && areOneEditApart(first, second));
}

const partsOf = (word: string): string[] => word.split(/(?<=.)[-_ ](?=.)/).map(skeletonOf);

/** Returns the test for inflections and other spellings of any of some words. Compounds go part by part. */
export function variantTest(words: string[]): (other: string) => boolean {
  const all = words.map(partsOf);
  return (word) => {
    const other = partsOf(word);
    return all.some((own) =>
      own.length === other.length
        ? own.every((part, place) => areForms(part, other[place]))
        : own.join('') === other.join(''),
    );
  };
}
