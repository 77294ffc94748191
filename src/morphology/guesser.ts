// Guesses a form's tags from the rare words of the corpus that look like it.
import { keyOf } from '../text/key.ts';
import { shapeOf } from '../text/shape.ts';

const MAX_SUFFIX = 5;
/** Words seen more often than this say little about new ones. */
export const MAX_RARE_COUNT = 10;
/** A clue that fewer words share is not kept. */
export const MIN_CLUE_COUNT = 3;

export const corpusKey = (form: string): string => keyOf(form, { foldDigits: true });

/**
 * What a form shares with others, from the most general to the most particular: its case and suffixes or, where
 * the dictionary lists it, the tags listed. The latter learns what the corpus calls otherwise.
 */
export function cluesOf(form: string, key: string, listed: readonly number[]): string[] {
  const shape = shapeOf(form);
  if (listed.length > 0) {
    const tags = listed.join();
    return [`=${tags}`, `=${tags} ${shape}`, `=${tags} ${shape} ${key.slice(-2)}`];
  }
  const kind = /^[aA9]/.test(shape) ? shape : '.';
  const clues = ['', kind];
  for (let length = 1; length <= Math.min(MAX_SUFFIX, key.length); length++)
    clues.push(`${kind} ${key.slice(-length)}`);
  return clues;
}
