import { entityTypesOf } from '../../annotated/entities.ts';
import { writtenTokens } from '../../annotated/sentence.ts';
import type { ApiAnswer } from '../../http/contract.ts';
import { type Child, html } from './dom.ts';
import { tagLabel } from './tags.ts';

type Sentence = ApiAnswer<'tag'>['sentences'][number];

/** A sentence as running text, with its entities marked. One is as sure as its least sure token. */
export function entitiesElement(sentence: Sentence, tagset: string[], sure: number): HTMLElement {
  const { tokens, entities = [] } = sentence;
  const types = entityTypesOf(tagset);
  const marks = entities.map(({ type, text, first, last, start, end }) => {
    const confidence = Math.min(...tokens.slice(first, last + 1).map((token) => token.confidence));
    const figure = `${Math.floor(100 * confidence)}%`;
    const label = tagLabel(type, types, confidence >= sure ? undefined : figure);
    const title = `characters ${start} to ${end} · ${figure} confidence`;
    return html('mark', { class: 'entity', title }, html('bdi', {}, text), ' ', label);
  });
  const parts: Child[] = [];
  let next = 0;
  for (const { form, first, last, noSpaceAfter } of writtenTokens(sentence)) {
    while (entities[next]?.first <= last) parts.push(marks[next++]);
    const reach = entities[next - 1]?.last ?? -1;
    if (reach < first) parts.push(form);
    if (reach <= last && !noSpaceAfter) parts.push(' ');
  }
  return html('li', { class: 'entities' }, ...parts);
}
