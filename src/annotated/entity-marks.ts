// What a tagged sentence says of its entities, beside its tags.
import { entitiesOf, tagsIn } from './entities.ts';
import { createQuoter } from './running-text.ts';
import type { Sentence } from './sentence.ts';

/** Gives a sentence's entities the offsets that their tokens have. */
export function placeEntities({ tokens, entities = [] }: Sentence): void {
  for (const entity of entities) {
    const [{ start, codePointStart }, { end, codePointEnd }] = [tokens[entity.first], tokens[entity.last]];
    if (start !== undefined) Object.assign(entity, { start, end });
    if (codePointStart !== undefined) Object.assign(entity, { codePointStart, codePointEnd });
  }
}

export function markEntities(sentence: Sentence): void {
  const spans = entitiesOf(tagsIn(sentence.tokens));
  const quote = spans.length > 0 ? createQuoter(sentence) : undefined;
  sentence.entities = quote
    ? spans.map(({ type, first, last }) => ({ type, text: quote(first, last).text, first, last }))
    : [];
  placeEntities(sentence);
}
