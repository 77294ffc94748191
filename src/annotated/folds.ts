import { placesByKey } from '../base/arrays.ts';
import { fileError } from '../base/errors.ts';
import { randomStream } from '../kernels/random.ts';
import { composed } from '../text/key.ts';
import { formsOf, type Sentence } from './sentence.ts';

const NOT_WORDING = /[^\p{L}\p{N}]+/gu;

/** The same for sentences that differ only in case, punctuation, spacing, segmentation or tags. */
function wordingOf(sentence: Sentence): string {
  const text = composed(formsOf(sentence).join('')).toLowerCase();
  return text.replace(NOT_WORDING, '') || text;
}

/** Each sentence's fold. They are dealt out at random to the smallest, and a repeat follows its first copy. */
export function dealFolds(sentences: Sentence[], folds: number, seed: number, name: string): Uint8Array {
  const copies = placesByKey(sentences.map(wordingOf));
  if (copies.size < folds) {
    const problem = `${copies.size} different sentences are too few for ${folds} folds`;
    throw fileError(name, `${problem}. Give a larger corpus.`);
  }
  const random = randomStream(seed);
  const groups = Array.from(copies.values(), (indexes) => ({ indexes, lot: random() }));
  const sizes = new Array<number>(folds).fill(0);
  const foldOf = new Uint8Array(sentences.length);
  for (const { indexes } of groups.sort((a, b) => a.lot - b.lot)) {
    const fold = sizes.indexOf(Math.min(...sizes));
    for (const index of indexes) {
      foldOf[index] = fold;
      sizes[fold] += sentences[index].tokens.length;
    }
  }
  return foldOf;
}
