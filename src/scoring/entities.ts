// Entities are scored as conlleval does: one is right if its type, its start and its end all are.
import type { Layout, Span } from '../annotated/alignment.ts';
import { areEntityTags, type EntitySpan, entitiesOf, matchEntities, tagsIn } from '../annotated/entities.ts';
import type { Sentence, TaggedToken } from '../annotated/sentence.ts';
import { type Agreement, agreement, agreementByKind } from './agreement.ts';

/** An entity of a whole corpus. `first` and `last` are places that two taggings of it share. */
export interface Mention extends EntitySpan {
  sentence: Sentence;
  /** The same within its sentence. */
  own: EntitySpan;
}

export interface Mentions {
  wanted: Mention[];
  given: Mention[];
  /** The places of the gold's sentences, and their lines. */
  sentences: Layout['sentences'];
}

export interface EntityScore {
  entities: Agreement;
  /** The gold's commonest first; `entities` is its count. */
  entityTypes: ({ type: string; entities: number } & Agreement)[];
}

/** Places count tokens or, with a layout, characters. Sentences past its end are left out. */
function mentionsIn(sentences: Sentence[], layout?: Layout): Mention[] {
  const spans = new Map<TaggedToken, Span>();
  if (layout) for (const span of layout.written) for (const token of span.tokens) spans.set(token, span);
  else
    for (const { tokens } of sentences)
      for (const token of tokens) spans.set(token, { start: spans.size, end: spans.size + 1 });
  return sentences.flatMap((sentence) =>
    entitiesOf(tagsIn(sentence.tokens.filter((token) => spans.has(token)))).map((own) => {
      const [{ start }, { end }] = [own.first, own.last].map((at) => spans.get(sentence.tokens[at]) as Span);
      return { type: own.type, first: start, last: end - 1, sentence, own };
    }),
  );
}

/** Those of a gold and of a system, if their tags spell entities. `layouts` are needed where they cut differently. */
export function findMentions(
  gold: Sentence[],
  system: Sentence[],
  layouts?: [Layout, Layout],
): Mentions | undefined {
  const tags = new Set([...gold, ...system].flatMap(({ tokens }) => tagsIn(tokens)));
  if (!areEntityTags([...tags])) return undefined;
  let end = 0;
  const inTokens = gold.map(({ tokens, line }) => {
    end += tokens.length;
    return { start: end - tokens.length, end, line };
  });
  return {
    wanted: mentionsIn(gold, layouts?.[0]),
    given: mentionsIn(system, layouts?.[1]),
    sentences: layouts?.[0].sentences ?? inTokens,
  };
}

export function scoreEntities({ wanted, given }: Mentions): EntityScore {
  const shared = matchEntities(wanted, given);
  const typesOf = (spans: EntitySpan[]): string[] => spans.map(({ type }) => type);
  return {
    entities: agreement(shared.length, wanted.length, given.length),
    entityTypes: agreementByKind(typesOf(shared), typesOf(wanted), typesOf(given)).map(
      ([type, entities, shares]) => ({ type, entities, ...shares }),
    ),
  };
}
