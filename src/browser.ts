// The part of the library that needs no `node:` module and no native addon.
export type { Column, Multiword, Sentence, TaggedToken } from './annotated/sentence.ts';
export { fetchTagger as loadTagger, type ModelSource } from './api/fetch-tagger.ts';
export { HalvecError, UsageError } from './io/errors.ts';
export type { Control, Progress } from './io/progress.ts';
export type { TextTagger } from './taggers/text-tagger.ts';
export { keyOf } from './text/key.ts';
export type { TextSettings } from './text/settings.ts';
export { createTokenizer, type Token, type Tokenizer } from './text/tokenizer.ts';
export { ApiError, type Client, createClient } from './vectors/client.ts';
export type { ApiAnswer, ApiRequest } from './vectors/client-contract.ts';
export { fetchVectorTable } from './vectors/client-table.ts';
export { compareWord, type Movement, mostMoved, type WordComparison } from './vectors/compare.ts';
export { decodeVectors } from './vectors/layout.ts';
export type { Combination, Query, Term } from './vectors/query.ts';
export { UnknownWordError } from './vectors/spelling.ts';
export { type Entry, type Neighbor, type VectorLabels, VectorTable } from './vectors/table.ts';
