import { formsOf, type Sentence } from '../../annotated/sentence.ts';
import type { Tagger } from '../tagger.ts';

const ONE_IN = 50;
/** Fewer held-out sentences could tell nothing, and more would tell little more. */
const MIN_SENTENCES = 20;
const MAX_SENTENCES = 1000;

/** Sets aside sentences evenly spread over the corpus; none if it is small. */
export function holdOut(sentences: readonly Sentence[]): { learned: Sentence[]; heldOut: Sentence[] } {
  const step = Math.max(ONE_IN, Math.ceil(sentences.length / MAX_SENTENCES));
  const isHeld = (index: number): boolean =>
    sentences.length >= ONE_IN * MIN_SENTENCES && index % step === step - 1;
  return {
    learned: sentences.filter((_, index) => !isHeld(index)),
    heldOut: sentences.filter((_, index) => isHeld(index)),
  };
}

export function countErrors(tagger: Tagger, sentences: readonly Sentence[]): number {
  let errors = 0;
  for (const [index, { tags }] of tagger.tag(sentences.map(formsOf)).entries()) {
    for (const [place, { tag }] of sentences[index].tokens.entries()) if (tags[place] !== tag) errors++;
  }
  return errors;
}
