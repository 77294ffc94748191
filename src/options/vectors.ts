import {
  CONTROL,
  choice,
  defaulted,
  either,
  flag,
  list,
  opaque,
  optional,
  path,
  positive,
  required,
  text,
  whole,
  written,
} from '../base/options.ts';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../vectors/formats/names.ts';
import type { Query, Term } from '../vectors/query.ts';
import { AS_TEXTS, EXPLANATION, FILTERS, INFERENCE, MOVEMENT, SEARCH } from '../vectors/search-options.ts';
import {
  abbreviations,
  column,
  encoding,
  outputOf,
  overrides,
  seed,
  TEXT_READING,
  TEXTS,
  threads,
  VECTORS,
} from './common.ts';

// The table looks closer.
const isQuery = (value: unknown): boolean => ['string', 'object'].includes(typeof value);
const QUERY = opaque<Query>('a word, an expression, a vector or {positive, negative}', isQuery);
const TERM = opaque<Term>('a word or a vector', isQuery);

const ANY_VECTORS =
  'a space (a folder that build made), a tagger model or a vector file of any supported format';
const vectors = required(VECTORS, ANY_VECTORS);

/** Of every command that reads vectors. */
const VECTOR_READING = {
  from: optional(choice('format', INPUT_FORMATS), "the vectors' format", 'recognised'),
  encoding,
  words: optional(path('file'), 'the words of a .npy matrix, one a line', 'found beside it'),
  repair: flag('accept repeated words, blank ones, and words that are not whole UTF-8'),
  ...CONTROL,
};

const INDEX = {
  approximate: flag('search an HNSW index, built on first use and saved beside the vectors'),
  recall: optional(positive('share', 0.99, 1), 'the share of the ten nearest that it must find', '0.98'),
};

export const loadVectors = { ...VECTOR_READING, ...INDEX, ...INFERENCE };

export const neighbors = {
  vectors,
  queries: required(list(QUERY), 'what to find the neighbours of'),
  ...SEARCH,
  ...FILTERS,
  ...INFERENCE,
  ...EXPLANATION,
  threads,
  ...VECTOR_READING,
  ...INDEX,
};

export const similarity = {
  vectors,
  first: required(QUERY, 'a word, an expression, a vector or a text'),
  second: required(QUERY, 'what to compare it with'),
  ...AS_TEXTS,
  ...INFERENCE,
  ...VECTOR_READING,
};

export const analogy = {
  vectors,
  a: required(TERM, 'A, in "A is to B as C is to what?"'),
  b: required(TERM, 'B in that question'),
  c: required(TERM, 'C in that question'),
  ...SEARCH,
  ...FILTERS,
  ...INFERENCE,
  threads,
  ...VECTOR_READING,
  ...INDEX,
};

const { from, textField, skipErrors } = TEXT_READING;

export const embed = {
  vectors,
  inputs: required(TEXTS, 'a text a line, or records; files, folders, quoted globs, or - for standard input'),
  output: outputOf<Uint8Array>('where to write the vectors'),
  to: optional(choice('format', ['jsonl', 'npy']), "the output's format", 'by its ending, else jsonl'),
  ...INFERENCE,
  from,
  encoding,
  textField,
  skipErrors,
  ...CONTROL,
};

const WORD = opaque<string>('a word', (value) => typeof value === 'string');

export const compare = {
  before: required({ ...VECTORS, value: 'before' }, ANY_VECTORS),
  after: required({ ...VECTORS, value: 'after' }, 'another, of any vocabulary and dimensions'),
  queries: defaulted(list(WORD), 'the words to set side by side; without any, those that moved most', []),
  ...MOVEMENT,
  threads,
  ...VECTOR_READING,
};

const sets = (value: string, help: string) => defaulted(list(path(value)), `${help}; may be repeated`, []);

export const evaluate = {
  vectors: required(
    either(list(VECTORS, 1), VECTORS),
    `${ANY_VECTORS}; later ones are compared with the first`,
  ),
  analogies: sets('file', 'questions of four words a line'),
  similarity: sets('file', 'two words and a score a line'),
  purity: sets('corpus', 'a tagged corpus, to see whether near words share a tag'),
  tagging: sets('corpus', 'train and test a quick tagger on this corpus'),
  common: flag('use only the words that all the vectors have'),
  among: defaulted(whole(1), 'answer analogies among this many frequent words', 30_000),
  column,
  seed,
  threads,
  ...VECTOR_READING,
};

export const exportVectors = {
  vectors,
  output: required(path('file'), 'gzipped if it ends in .gz; - is standard output; a folder for nlpnet'),
  to: optional(choice('format', OUTPUT_FORMATS), "the output's format", 'by its ending, else word2vec'),
  top: optional(whole(1), 'keep only the most frequent words'),
  vocabulary: optional(path('file'), 'keep only the words in this file, one a line'),
  quantize: flag('keep a byte for each number: a .halvec file of a quarter of the size'),
  ...VECTOR_READING,
};

export const info = {
  path: required(path('path'), 'a space, a tagger model, a vector file or any other stored file'),
  verify: flag('read all of it, and check it against its checksums'),
  ...VECTOR_READING,
};

/** As browsers send it, from the way people type it. */
const ORIGIN = written('origin', 'an origin such as https://example.org, or *', (origin) => {
  if (origin === '*') return origin;
  const url = URL.canParse(origin) && !origin.includes('*') ? new URL(origin) : undefined;
  return url?.href === `${url?.origin}/` ? url?.origin : undefined;
});

export const serve = {
  vectors: defaulted(list(path('vectors')), 'spaces, vector files or models', []),
  model: optional(path('model'), 'a tagger to tag text with; its tuned vectors are served too'),
  abbreviations,
  overrides,
  port: defaulted(whole(0, 65535), 'port to listen on, or 0 for any free one', 8417),
  // Node would take an empty host for every address.
  host: defaulted(text('address'), 'address to listen on; there is no login', '127.0.0.1'),
  cors: defaulted(list(ORIGIN), 'let pages from this origin, or *, call the API; may be repeated', []),
  ...VECTOR_READING,
  ...INDEX,
};
