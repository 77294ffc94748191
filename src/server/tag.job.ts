import { placeEntities } from '../annotated/entity-marks.ts';
import type { Sentence } from '../annotated/sentence.ts';
import type { CheckedRequest } from '../http/contract.ts';
import { defineJob } from '../jobs/job.ts';
import { openModel } from '../taggers/model/model.ts';
import { Pipeline } from '../taggers/pipeline.ts';
import { codePointOffsets } from '../text/code-points.ts';

/** An answer that is ready to send. */
export type JsonBytes = Uint8Array<ArrayBuffer>;

export type TagRequest = CheckedRequest<'tag'> | CheckedRequest<'tagTexts'> | CheckedRequest<'tagTokens'>;

export interface TagTask {
  /** The bytes are shared between threads, so no task copies them. `lists` are the user's, as JSON. */
  model: { name: string; bytes: Uint8Array; lists: Uint8Array };
  request: TagRequest;
}

/** A thread serves one model all its life. */
let opening: Promise<Pipeline> | undefined;

const open = async ({ name, bytes, lists }: TagTask['model']): Promise<Pipeline> =>
  new Pipeline(await openModel(bytes, name), JSON.parse(Buffer.from(lists).toString()));

function withCodePoints(sentences: Sentence[], text: string): { sentences: Sentence[] } {
  const inCodePoints = codePointOffsets(text);
  for (const sentence of sentences) {
    // Tokens of raw text always have their offsets.
    for (const token of sentence.tokens) {
      token.codePointStart = inCodePoints(token.start as number);
      token.codePointEnd = inCodePoints(token.end as number);
    }
    placeEntities(sentence);
  }
  return { sentences };
}

function tag(tagger: Pipeline, request: TagRequest): object {
  if ('tokens' in request) return { sentences: tagger.tagTokens(request.tokens) };
  if ('text' in request) return withCodePoints([...tagger.sentences(request.text)], request.text);
  return tagger.tagTexts(request.texts).map((sentences, at) => withCodePoints(sentences, request.texts[at]));
}

/** It writes the JSON too, which for a long text takes longer than a lookup may wait. */
async function answer({ model, request }: TagTask): Promise<JsonBytes> {
  opening ??= open(model);
  return new TextEncoder().encode(JSON.stringify(tag(await opening, request)));
}

export default defineJob('server/tag', answer, ({ buffer }) => [buffer]);
