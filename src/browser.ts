// The part of the library that needs no `node:` module and no native addon.
export type { Column, Entity, Multiword, Reading, Sentence, TaggedToken } from './annotated/sentence.ts';
export { parseTagset } from './annotated/tagset/definition.ts';
export { NKJP } from './annotated/tagset/nkjp.ts';
export { Tagset } from './annotated/tagset/tagset.ts';
export {
  createTokenizer,
  type FileSource,
  fetchTagger as loadTagger,
  fetchVectors as loadVectors,
} from './api/portable.ts';
export { HalvecError, UsageError } from './base/errors.ts';
export type { Control, Progress } from './base/progress.ts';
export { ApiError, type Client, createClient } from './http/client.ts';
export type { ApiAnswer, ApiRequest } from './http/contract.ts';
export { fetchVectorTable } from './http/fetch-table.ts';
export type { Override } from './taggers/overrides/list.ts';
export type { TextTagger } from './taggers/text-tagger.ts';
export { keyOf } from './text/key.ts';
export type { TextSettings } from './text/settings.ts';
export type { Token, Tokenizer } from './text/tokenizer.ts';
export {
  type ChangedContext,
  compareWord,
  type Movement,
  mostMoved,
  type WordComparison,
} from './vectors/compare.ts';
export { decodeVectors } from './vectors/layout.ts';
export type { Combination, Query, Term } from './vectors/query.ts';
export type { ExplainedNeighbor, SharedContext } from './vectors/shared-context.ts';
export { UnknownWordError } from './vectors/spelling.ts';
export { type Entry, type Marks, type Neighbor, type VectorLabels, VectorTable } from './vectors/table.ts';
export { type Embedding, embedTexts } from './vectors/texts/embed.ts';
