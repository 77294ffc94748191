import type { ApiAnswer, CheckedRequest } from '../http/contract.ts';
import { defineJob } from '../jobs/job.ts';
import { openModel } from '../taggers/model/model.ts';
import { Pipeline } from '../taggers/pipeline.ts';
import type { Abbreviations } from '../text/abbreviations.ts';
import { codePointOffsets } from '../text/code-points.ts';

type Token = ApiAnswer<'tag'>['sentences'][number]['tokens'][number];

/** An answer that is ready to send. */
export type JsonBytes = Uint8Array<ArrayBuffer>;

export interface TagTask {
  /** The bytes are shared between threads, so no task copies them. */
  model: { name: string; bytes: Uint8Array; abbreviations?: Abbreviations };
  request: CheckedRequest<'tag'>;
}

/** A thread serves one model all its life. */
let tagger: Promise<Pipeline> | undefined;

/** It writes the JSON too, which for a long text takes longer than a lookup may wait. */
async function answer({ model, request }: TagTask): Promise<JsonBytes> {
  tagger ??= openModel(model.bytes, model.name).then((opened) => new Pipeline(opened, model.abbreviations));
  const sentences = [...(await tagger).sentences(request.text)];
  const inCodePoints = codePointOffsets(request.text);
  for (const { tokens } of sentences) {
    // Tokens of raw text always have their offsets.
    for (const token of tokens as Token[]) {
      token.codePointStart = inCodePoints(token.start);
      token.codePointEnd = inCodePoints(token.end);
    }
  }
  return new TextEncoder().encode(JSON.stringify({ sentences }));
}

export default defineJob('server/tag', answer, ({ buffer }) => [buffer]);
