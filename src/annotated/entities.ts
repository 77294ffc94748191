// Named entities, as tags such as B-PER and I-PER spell them.
import type { Sentence, TaggedToken } from './sentence.ts';

/** How an entity's first token is marked: always with B; with B only after its like; or with its last too. */
export type Scheme = 'BIO' | 'IOB1' | 'BIOES';

export interface EntitySpan {
  type: string;
  /** Indexes of its first and last tokens. */
  first: number;
  last: number;
}

const OUTSIDE = 'O';
const ENTITY_TAG = /^[BIES]-./;

const typeOf = (tag: string): string | undefined => (ENTITY_TAG.test(tag) ? tag.slice(2) : undefined);
const opens = (tag: string): boolean => tag[0] === 'B' || tag[0] === 'S';
const closes = (tag: string): boolean => tag[0] === 'E' || tag[0] === 'S';

export const areEntityTags = (tags: readonly string[]): boolean =>
  tags.some((tag) => ENTITY_TAG.test(tag)) && tags.every((tag) => tag === OUTSIDE || ENTITY_TAG.test(tag));

/** The distinct types, such as `PER`, that these tags name. */
export const entityTypesOf = (tags: readonly string[]): string[] => [
  ...new Set(tags.flatMap((tag) => typeOf(tag) ?? [])),
];

/** As conlleval reads any scheme: a tag that cannot go on with the entity before it starts another. */
export function entitiesOf(tags: readonly string[]): EntitySpan[] {
  const spans: EntitySpan[] = [];
  for (const [place, tag] of tags.entries()) {
    const type = typeOf(tag);
    if (type === undefined) continue;
    const before = tags[place - 1] ?? OUTSIDE;
    if (!opens(tag) && !closes(before) && typeOf(before) === type) spans[spans.length - 1].last = place;
    else spans.push({ type, first: place, last: place });
  }
  return spans;
}

function tagsOfEntities(spans: readonly EntitySpan[], length: number, scheme: Scheme): string[] {
  const tags = new Array<string>(length).fill(OUTSIDE);
  for (const { type, first, last } of spans) {
    tags.fill(`I-${type}`, first, last + 1);
    if (scheme !== 'IOB1' || typeOf(tags[first - 1] ?? OUTSIDE) === type) tags[first] = `B-${type}`;
    if (scheme === 'BIOES') tags[last] = `${last > first ? 'E' : 'S'}-${type}`;
  }
  return tags;
}

/** The legal sequence that spells the same entities as these tags. */
export const legalTags = (tags: readonly string[], scheme: Scheme): string[] =>
  tagsOfEntities(entitiesOf(tags), tags.length, scheme);

/** Does the same to the tags of sentences, in place. */
export function respellEntities(sentences: readonly Sentence[], scheme: Scheme): void {
  for (const { tokens } of sentences)
    for (const [index, tag] of legalTags(tagsIn(tokens), scheme).entries()) tokens[index].tag = tag;
}

/** Shares one token's tag out among several: only the first may open the entity, and only the last close it. */
export function tagOfPart(tag: string, isFirst: boolean, isLast: boolean): string {
  if (typeOf(tag) === undefined) return tag;
  const [starts, ends] = [isFirst && opens(tag), isLast && closes(tag)];
  return (starts ? (ends ? 'S' : 'B') : ends ? 'E' : 'I') + tag.slice(1);
}

/** Whether one tag may follow another, or with none start a sentence. */
export function mayFollow(before: string | undefined, tag: string, scheme: Scheme): boolean {
  const continues = before !== undefined && typeOf(before) !== undefined && !closes(before);
  const isAlike = continues && typeOf(before) === typeOf(tag);
  if (scheme === 'IOB1') return tag[0] !== 'B' || isAlike;
  const isInner = tag[0] === 'I' || tag[0] === 'E';
  return isInner ? isAlike : scheme === 'BIO' || !continues;
}

/** The scheme of a corpus with these distinct tags, if they are those of entities. */
export function schemeOf(tags: readonly string[], sentences: readonly Sentence[] = []): Scheme | undefined {
  if (!areEntityTags(tags)) return undefined;
  if (tags.some(closes)) return 'BIOES';
  let surplus = tags.some(opens) ? 0 : -1;
  for (const { tokens } of sentences)
    for (const { first } of entitiesOf(tagsIn(tokens))) surplus += opens(tokens[first].tag) ? 1 : -1;
  return surplus < 0 ? 'IOB1' : 'BIO';
}

export const tagsIn = (tokens: readonly TaggedToken[]): string[] => tokens.map(({ tag }) => tag);

/** The wanted entities that are given with the same type, start and end. */
export function matchEntities(wanted: readonly EntitySpan[], given: readonly EntitySpan[]): EntitySpan[] {
  const byFirst = new Map(given.map((span) => [span.first, span]));
  return wanted.filter(
    ({ type, first, last }) => byFirst.get(first)?.type === type && byFirst.get(first)?.last === last,
  );
}
