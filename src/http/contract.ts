// The HTTP API, stated once: the server validates with it, the OpenAPI description is drawn from it, and the
// client takes its types (and nothing else) from it.

import * as z from 'zod/mini';
import {
  defaulted,
  either,
  type Given,
  type Kind,
  list,
  optional,
  type Resolved,
  required,
  text,
  whole,
} from '../base/options.ts';
import { textSettings } from '../taggers/methods/method.ts';
import { AS_TEXTS, DEFAULT_NEIGHBORS, EXPLANATION, FILTERS, INFERENCE } from '../vectors/search-options.ts';

export const LIMITS = {
  k: 1000,
  queries: 1000,
  /** Queries times k, in one batch. */
  neighbors: 100_000,
  /** Words or rows in one request for vectors. */
  rows: 10_000,
  /** Numbers in one JSON answer. */
  numbers: 250_000,
  queryCharacters: 1000,
  textCharacters: 100_000,
  /** Texts or sentences in one request to tag. */
  texts: 10_000,
  bodyBytes: 2 ** 20,
};

const characters = (least: 0 | 1, most: number): Kind<string> => ({
  wanted: `${least ? 'a word' : 'a string'} of at most ${most} characters`,
  schema: () => z.string().check(z.minLength(least), z.maxLength(most)),
});
const WORD = characters(1, LIMITS.queryCharacters);
// One check for all the numbers: z.array would take long to list a fault for each element of a large body.
const vector = z
  .custom<number[]>((value) => Array.isArray(value) && value.every(Number.isFinite))
  .check(z.meta({ type: 'array', items: { type: 'number' } }));
const QUERY = either(WORD, { wanted: 'a vector', schema: () => vector });

const word = required(WORD, 'a word');
const query = required(WORD, 'a word, or an expression such as `rei - homem + mulher`');
const k = defaulted(whole(1, LIMITS.k), 'how many words to return', DEFAULT_NEIGHBORS);
const spaceName = (usual: string) => optional(text('name'), 'a name from /api/info', `the ${usual} space`);
const space = spaceName('first');
const pair = { before: space, after: spaceName('second') };
const page = {
  start: defaulted(whole(0, 2 ** 32), 'the first row, from 0', 0),
  count: defaulted(whole(1, LIMITS.rows), 'how many rows', 100),
  space,
};
const words = required(list(characters(0, LIMITS.queryCharacters), 0, LIMITS.rows), 'the words');

const about = <Type extends z.ZodMiniType>(type: Type, description: string): Type =>
  type.check(z.describe(description));
const perhaps = <Type extends z.ZodMiniType>(type: Type, description: string) =>
  about(z.optional(type), description);
const named = <Shape extends z.core.$ZodLooseShape>(id: string, shape: Shape) =>
  z.object(shape).check(z.meta({ id }));

const unseen = perhaps(z.literal(true), "Marks a model's word that its training never saw.");
const inferred = perhaps(z.array(z.string()), 'The words whose vectors were inferred.');
const frequency = perhaps(z.number(), 'Occurrences in the text, where the space records them.');
const entry = named('Entry', { word: z.string(), frequency, unseen });
const context = named('SharedContext', {
  word: z.string(),
  side: z.enum(['left', 'right']),
  share: about(z.number(), "Its part of the dot product of the two words' weighted counts."),
  counts: about(z.tuple([z.number(), z.number()]), 'With the query, and with the neighbour.'),
});
const contexts = perhaps(z.array(context), 'Where `explain` was asked for.');
const similarity = about(z.number(), 'The cosine.');
const neighbors = z.array(named('Neighbor', { word: z.string(), similarity, frequency, unseen, contexts }));
const rare = perhaps(
  z.array(entry),
  "The query's words that were seen too seldom for these neighbours to be trusted.",
);
const neighborhood = named('Neighborhood', { word: z.string(), unseen, inferred, rare, neighbors });
const changedContexts = perhaps(
  z.array(
    named('ChangedContext', {
      word: z.string(),
      counts: about(z.tuple([z.number(), z.number()]), 'Before, and after.'),
    }),
  ),
  'Where both spaces have counts.',
);
const comparison = named('Comparison', {
  word: z.string(),
  overlap: about(z.number(), 'The share of neighbours that the two lists have in common.'),
  before: neighbors,
  after: neighbors,
  formerRanks: about(
    z.array(z.nullable(z.int())),
    'For each word of `after`, its rank in `before` from 1, or null if it is not there.',
  ),
  unseen,
});

export const failure = named('Failure', {
  error: about(z.string(), 'The cause, and what to do about it.'),
  word: perhaps(z.string(), 'The word that the space lacks.'),
  suggestions: perhaps(z.array(z.string()), 'Near spellings of that word.'),
});

const spaceInfo = named('Space', {
  name: z.string(),
  words: z.int(),
  dimensions: z.int(),
  explains: perhaps(z.literal(true), 'The space has the counts that `explain` needs.'),
  training: perhaps(
    z.enum(['before', 'after']),
    "Marks the tagger's own vectors, and the space that has the size of those that it was trained on.",
  ),
  text: perhaps(textSettings, 'How text became words. Absent for the files of other tools.'),
});

const offset = (units: string) => about(z.int(), `An offset into the text in ${units} index strings.`);
const utf16Offset = offset('UTF-16 units, as JavaScript, Java and C#');
const codePointOffset = offset('code points, as Python and Ruby');
const flag = z.optional(z.boolean());
const offsets = {
  start: utf16Offset,
  end: utf16Offset,
  codePointStart: codePointOffset,
  codePointEnd: codePointOffset,
};
const column = perhaps(z.string(), 'From a model of UPOS and FEATS: that half of `tag`.');
const tagged = {
  form: z.string(),
  tag: z.string(),
  upos: column,
  feats: column,
  lemma: perhaps(z.string(), 'Where the model has lemmas.'),
  confidence: z.number(),
};
const token = named('Token', { ...tagged, ...offsets, noSpaceAfter: flag });
const entity = { type: z.string(), text: z.string(), first: z.int(), last: z.int() };
const entities = <Type extends z.ZodMiniType>(item: Type) =>
  perhaps(z.array(item), 'From a model of entities. Each is the tokens `first` to `last`.');
const multiword = about(
  z.object({ form: z.string(), first: z.int(), last: z.int() }),
  'A written word that stands for the tokens `first` to `last`, which share its offsets.',
);
const sentence = named('Sentence', {
  tokens: z.array(token),
  multiwords: z.optional(z.array(multiword)),
  entities: entities(named('Entity', { ...entity, ...offsets })),
  startsParagraph: flag,
});
const taggedText = z.object({ sentences: z.array(sentence) });
const readySentence = z.object({ tokens: z.array(z.object(tagged)), entities: entities(z.object(entity)) });
const TEXT = characters(0, LIMITS.textCharacters);
const FORMS: Kind<readonly string[]> = {
  wanted: 'an array of strings',
  schema: () =>
    z
      .custom<readonly string[]>(
        (value) => Array.isArray(value) && value.every((form) => typeof form === 'string'),
      )
      .check(z.meta({ type: 'array', items: { type: 'string' } })),
};
const taggerInfo = z.object({
  name: z.string(),
  language: z.string(),
  tags: z.array(z.string()),
  maxCharacters: about(z.int(), 'The longest text that it takes.'),
});

/** Rows of little-endian float32, one after another. */
export const float32 = z.instanceof(Float32Array);

export const OPERATIONS = {
  health: {
    route: 'GET /api/health',
    summary: 'Whether the server is up',
    input: {},
    output: z.object({ status: z.literal('ok') }),
  },
  info: {
    route: 'GET /api/info',
    summary: 'What is being served',
    input: {},
    output: z.object({ spaces: z.array(spaceInfo), tagger: z.optional(taggerInfo) }),
  },
  neighbors: {
    route: 'GET /api/neighbors',
    summary: 'The words nearest to a word or an expression',
    input: { word: query, k, ...FILTERS, ...INFERENCE, ...EXPLANATION, space },
    output: neighborhood,
  },
  neighborsOfMany: {
    route: 'POST /api/neighbors',
    summary: 'The words nearest to each of many words, expressions or vectors',
    input: {
      queries: required(list(QUERY, 0, LIMITS.queries), 'words, expressions or vectors'),
      k,
      ...FILTERS,
      space,
      ...INFERENCE,
    },
    output: z.array(z.union([z.object({ inferred, rare, neighbors }), failure])),
  },
  similarity: {
    route: 'GET /api/similarity',
    summary: 'The cosine of two words, expressions or texts',
    input: { first: query, second: query, ...AS_TEXTS, ...INFERENCE, space },
    output: z.object({
      first: z.string(),
      second: z.string(),
      similarity: z.number(),
      inferred,
      texts: perhaps(z.literal(true), 'The two were taken for texts.'),
    }),
  },
  embed: {
    route: 'POST /api/embed',
    summary: 'A vector for each text',
    input: {
      texts: required(list(characters(0, LIMITS.textCharacters), 0, LIMITS.queries), 'raw texts'),
      space,
    },
    output: z.array(
      z.object({
        vector: about(vector, 'Of length 1, or all zeros if `words` is 0.'),
        words: about(z.int(), "How many of the text's tokens had a vector."),
      }),
    ),
  },
  analogy: {
    route: 'GET /api/analogy',
    summary: 'a is to b as c is to what?',
    input: { a: word, b: word, c: word, k, ...FILTERS, ...INFERENCE, space },
    output: neighborhood,
  },
  compare: {
    route: 'GET /api/compare',
    summary: "A word's neighbours in two spaces",
    input: { word: query, k, ...pair },
    output: comparison,
  },
  moved: {
    route: 'GET /api/moved',
    summary: 'The frequent words whose use differs most between two spaces',
    input: pair,
    output: z.object({
      sharedWords: z.int(),
      comparedWords: z.int(),
      meanOverlap: z.number(),
      scoredBy: z.enum(['counts', 'vectors']),
      moved: z.array(
        z.object({
          ...comparison.shape,
          score: about(z.number(), 'How much its use changed.'),
          gained: changedContexts,
          lost: changedContexts,
        }),
      ),
    }),
  },
  complete: {
    route: 'GET /api/complete',
    summary: 'The most frequent words that begin with a prefix, which may lack its accents',
    input: { prefix: word, k, space },
    output: z.array(entry),
  },
  vectors: {
    route: 'POST /api/vectors',
    summary: 'The vectors of words as JSON; null for an unknown word',
    input: { words, space, ...INFERENCE },
    output: z.array(z.nullable(z.extend(entry, { vector, inferred }))),
  },
  rowsOfWords: {
    route: 'POST /api/rows',
    summary: 'The vectors of words as raw float32',
    input: { words, space },
    output: float32,
  },
  words: {
    route: 'GET /api/words',
    summary: 'A page of the vocabulary, in the order of the rows',
    input: page,
    output: z.array(entry),
  },
  rows: {
    route: 'GET /api/rows',
    summary: 'A page of the vectors as raw float32',
    input: page,
    output: float32,
  },
  tag: {
    route: 'POST /api/tag',
    summary: 'Raw text as sentences of tagged tokens',
    input: { text: required(TEXT, 'raw text') },
    output: taggedText,
  },
  tagTexts: {
    route: 'POST /api/tag',
    summary: 'The same for each of many texts',
    input: { texts: required(list(TEXT, 0, LIMITS.texts), 'raw texts') },
    output: z.array(taggedText),
  },
  tagTokens: {
    route: 'POST /api/tag',
    summary: 'The same for ready tokens',
    input: { tokens: required(list(FORMS, 0, LIMITS.texts), 'sentences, each an array of its tokens') },
    output: z.object({ sentences: z.array(readySentence) }),
  },
} as const;

export type Operations = typeof OPERATIONS;
export type OperationName = keyof Operations;

/** The operations at each route. Those that share one have a parameter each, which tells them apart. */
export function operationsByRoute(): Map<string, OperationName[]> {
  const routes = new Map<string, OperationName[]>();
  for (const [name, { route }] of Object.entries(OPERATIONS))
    routes.set(route, [...(routes.get(route) ?? []), name as OperationName]);
  return routes;
}

export type ApiRequest<Name extends OperationName> = Given<Operations[Name]['input']>;
/** A request as its handler sees it: checked, with the defaults filled in. */
export type CheckedRequest<Name extends OperationName> = Resolved<Operations[Name]['input']>;
export type ApiAnswer<Name extends OperationName> = z.output<Operations[Name]['output']>;
export type ApiFailure = z.output<typeof failure>;
