import { entitiesOf, matchEntities, tagsIn } from '../../annotated/entities.ts';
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

/** How a tagger does on held-out sentences. */
export interface HeldOutCheck {
  /** Wrong tags or, where the tags spell entities, the entities missed and made up. */
  errors: number;
  tokens: number;
  accuracy: number;
  entityF1?: number;
}

export function checkTagger(
  tagger: Tagger,
  sentences: readonly Sentence[],
  hasEntities: boolean,
): HeldOutCheck {
  let [tokens, right, entities, shared] = [0, 0, 0, 0];
  for (const [index, { tags }] of tagger.tag(sentences.map(formsOf), false).entries()) {
    const gold = tagsIn(sentences[index].tokens);
    tokens += gold.length;
    right += gold.filter((tag, place) => tag === tags[place]).length;
    if (!hasEntities) continue;
    const [wanted, given] = [gold, tags].map(entitiesOf);
    entities += wanted.length + given.length;
    shared += 2 * matchEntities(wanted, given).length;
  }
  const accuracy = right / tokens;
  return hasEntities
    ? { errors: entities - shared, tokens, accuracy, entityF1: shared / (entities || 1) }
    : { errors: tokens - right, tokens, accuracy };
}
