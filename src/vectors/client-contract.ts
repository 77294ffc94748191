// The HTTP API, stated once: the server validates with it, the OpenAPI description is drawn from it, and the
// client takes its types (and nothing else, so that it ships without zod) from it.
import { z } from 'zod';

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
  bodyBytes: 2 ** 20,
};

const whole = (min: number, max: number) => {
  const error = `give a whole number from ${min} to ${max}`;
  return z.int({ error }).min(min, { error }).max(max, { error });
};
const text = (most: number) => z.string().max(most, { error: `give at most ${most} characters` });
const list = <Item extends z.ZodType>(item: Item, most: number) =>
  z.array(item).max(most, { error: `give at most ${most} in one request` });

const word = text(LIMITS.queryCharacters).min(1, { error: 'give a word' });
const query = word.describe('A word, or an expression such as `rei - homem + mulher`.');
// One check for all the numbers: z.array would take long to list a fault for each element of a large body.
const vector = z
  .custom<number[]>((value) => Array.isArray(value) && value.every(Number.isFinite))
  .meta({ type: 'array', items: { type: 'number' } });
const k = whole(1, LIMITS.k).default(10).describe('How many words to return.');
const spaceName = (fallback: string) =>
  z.string().optional().describe(`A name from /api/info. Default: the ${fallback} space.`);
const space = spaceName('first');
const option = (meaning: string) =>
  z.boolean({ error: 'give true or false' }).default(false).describe(meaning);
const infer = option('Give an unknown word a vector from its spelling.');
const explain = option('Give each neighbour the contexts that it shares with the word.');
const pair = { before: space, after: spaceName('second') };
const page = { start: whole(0, 2 ** 32).default(0), count: whole(1, LIMITS.rows).default(100), space };
const words = list(text(LIMITS.queryCharacters), LIMITS.rows);

const unseen = z.literal(true).optional().describe("Marks a model's word that its training never saw.");
const inferred = z.array(z.string()).optional().describe('The words whose vectors were inferred.');
const frequency = z.number().optional().describe('Occurrences in the text, where the space records them.');
const entry = z.object({ word: z.string(), frequency, unseen }).meta({ id: 'Entry' });
const context = z
  .object({
    word: z.string(),
    side: z.enum(['left', 'right']),
    share: z.number().describe("Its part of the dot product of the two words' weighted counts."),
    counts: z.tuple([z.number(), z.number()]).describe('With the query, and with the neighbour.'),
  })
  .meta({ id: 'SharedContext' });
const contexts = z.array(context).optional().describe('Where `explain` was asked for.');
const neighbor = z
  .object({ word: z.string(), similarity: z.number().describe('The cosine.'), unseen, contexts })
  .meta({ id: 'Neighbor' });
const neighbors = z.array(neighbor);
const neighborhood = z.object({ word: z.string(), unseen, inferred, neighbors }).meta({ id: 'Neighborhood' });
const comparison = z
  .object({
    word: z.string(),
    overlap: z.number().describe('The share of neighbours that the two lists have in common.'),
    before: neighbors,
    after: neighbors,
    formerRanks: z
      .array(z.int().nullable())
      .describe('For each word of `after`, its rank in `before` from 1, or null if it is not there.'),
    unseen,
  })
  .meta({ id: 'Comparison' });

export const failure = z
  .object({
    error: z.string().describe('The cause, and what to do about it.'),
    word: z.string().optional().describe('The word that the space lacks.'),
    suggestions: z.array(z.string()).optional().describe('Near spellings of that word.'),
  })
  .meta({ id: 'Failure' });

const spaceInfo = z
  .object({
    name: z.string(),
    words: z.int(),
    dimensions: z.int(),
    explains: z.literal(true).optional().describe('The space has the counts that `explain` needs.'),
    text: z
      .object({ language: z.string(), foldDigits: z.boolean(), tokenized: z.boolean() })
      .optional()
      .describe('How text became words. Absent for the files of other tools.'),
  })
  .meta({ id: 'Space' });

const utf16Offset = z
  .int()
  .describe('An offset into the text in UTF-16 units, as JavaScript, Java and C# index strings.');
const codePointOffset = z
  .int()
  .describe('An offset into the text in code points, as Python and Ruby index strings.');
const flag = z.boolean().optional();
const token = z
  .object({
    form: z.string(),
    tag: z.string(),
    lemma: z.string().optional().describe('Where the model has lemmas.'),
    confidence: z.number(),
    start: utf16Offset,
    end: utf16Offset,
    codePointStart: codePointOffset,
    codePointEnd: codePointOffset,
    noSpaceAfter: flag,
  })
  .meta({ id: 'Token' });
const multiword = z
  .object({ form: z.string(), first: z.int(), last: z.int() })
  .describe('A written word that stands for the tokens `first` to `last`, which share its offsets.');
const sentence = z
  .object({ tokens: z.array(token), multiwords: z.array(multiword).optional(), startsParagraph: flag })
  .meta({ id: 'Sentence' });
const taggerInfo = z.object({ name: z.string(), language: z.string(), tags: z.array(z.string()) });

/** Rows of little-endian float32, one after another. */
export const float32 = z.instanceof(Float32Array);

export const OPERATIONS = {
  health: {
    route: 'GET /api/health',
    summary: 'Whether the server is up',
    input: z.strictObject({}),
    output: z.object({ status: z.literal('ok') }),
  },
  info: {
    route: 'GET /api/info',
    summary: 'What is being served',
    input: z.strictObject({}),
    output: z.object({ spaces: z.array(spaceInfo), tagger: taggerInfo.optional() }),
  },
  neighbors: {
    route: 'GET /api/neighbors',
    summary: 'The words nearest to a word or an expression',
    input: z.strictObject({ word: query, k, space, infer, explain }),
    output: neighborhood,
  },
  neighborsOfMany: {
    route: 'POST /api/neighbors',
    summary: 'The words nearest to each of many words, expressions or vectors',
    input: z.strictObject({
      queries: list(
        z.union([query, vector], { error: 'give a word, an expression or a vector' }),
        LIMITS.queries,
      ),
      k,
      space,
      infer,
    }),
    output: z.array(z.union([z.object({ inferred, neighbors }), failure])),
  },
  similarity: {
    route: 'GET /api/similarity',
    summary: 'The cosine of two words or expressions',
    input: z.strictObject({ first: query, second: query, space, infer }),
    output: z.object({ first: z.string(), second: z.string(), similarity: z.number(), inferred }),
  },
  analogy: {
    route: 'GET /api/analogy',
    summary: 'a is to b as c is to what?',
    input: z.strictObject({ a: word, b: word, c: word, k, space, infer }),
    output: neighborhood,
  },
  compare: {
    route: 'GET /api/compare',
    summary: "A word's neighbours in two spaces",
    input: z.strictObject({ word: query, k, ...pair }),
    output: comparison,
  },
  moved: {
    route: 'GET /api/moved',
    summary: 'The frequent words whose neighbours differ most between two spaces',
    input: z.strictObject(pair),
    output: z.object({
      sharedWords: z.int(),
      comparedWords: z.int(),
      meanOverlap: z.number(),
      moved: z.array(comparison),
    }),
  },
  complete: {
    route: 'GET /api/complete',
    summary: 'The most frequent words that begin with a prefix',
    input: z.strictObject({ prefix: word, k, space }),
    output: z.array(entry),
  },
  vectors: {
    route: 'POST /api/vectors',
    summary: 'The vectors of words as JSON; null for an unknown word',
    input: z.strictObject({ words, space, infer }),
    output: z.array(entry.extend({ vector, inferred }).nullable()),
  },
  rowsOfWords: {
    route: 'POST /api/rows',
    summary: 'The vectors of words as raw float32',
    input: z.strictObject({ words, space }),
    output: float32,
  },
  words: {
    route: 'GET /api/words',
    summary: 'A page of the vocabulary, in the order of the rows',
    input: z.strictObject(page),
    output: z.array(entry),
  },
  rows: {
    route: 'GET /api/rows',
    summary: 'A page of the vectors as raw float32',
    input: z.strictObject(page),
    output: float32,
  },
  tag: {
    route: 'POST /api/tag',
    summary: 'Raw text as sentences of tagged tokens',
    input: z.strictObject({ text: text(LIMITS.textCharacters) }),
    output: z.object({ sentences: z.array(sentence) }),
  },
} as const;

export type Operations = typeof OPERATIONS;
export type OperationName = keyof Operations;
export type ApiRequest<Name extends OperationName> = z.input<Operations[Name]['input']>;
/** A request as its handler sees it: checked, with the defaults filled in. */
export type CheckedRequest<Name extends OperationName> = z.output<Operations[Name]['input']>;
export type ApiAnswer<Name extends OperationName> = z.output<Operations[Name]['output']>;
export type ApiFailure = z.output<typeof failure>;
