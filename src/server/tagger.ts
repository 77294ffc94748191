import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { UsageError } from '../base/errors.ts';
import { type ApiAnswer, LIMITS } from '../http/contract.ts';
import { readHeader } from '../io/container-file.ts';
import { threadRunner } from '../jobs/thread-runner.ts';
import { MODEL_FORMAT, type ModelMeta, methodOf } from '../taggers/model/model.ts';
import type { UserLists } from '../taggers/pipeline.ts';
import tagJob, { type JsonBytes, type TagRequest, type TagTask } from './tag.job.ts';

/** About a page, which the slowest taggers do in some tens of milliseconds. */
const SHORT_CHARACTERS = 2000;
/** The thread has this many in hand, since the main one hands out none while it searches. */
const SHORT_REQUESTS_AHEAD = 256;

function shared(file: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(new SharedArrayBuffer(file.length));
  bytes.set(file);
  return bytes;
}

/** In characters. An empty token or text is work too. */
function lengthOf(request: TagRequest): number {
  if ('text' in request) return request.text.length;
  const texts = 'texts' in request ? request.texts : request.tokens.flat();
  return sumOf(texts, ({ length }) => length || 1);
}

/**
 * Tags on threads of its own, because one long sentence cannot be cut into turns. Short texts have one thread and
 * long texts another, which starts with the first of them. Both use the model as it was read at the start.
 */
export class ServedTagger {
  readonly info: NonNullable<ApiAnswer<'info'>['tagger']>;
  readonly hasVectors: boolean;
  readonly givenVectors: ModelMeta['training']['vectors'];
  readonly #model: TagTask['model'];
  readonly #shortTexts = threadRunner({ threads: 1, jobsEach: SHORT_REQUESTS_AHEAD });
  readonly #longTexts = threadRunner({ threads: 1 });
  #lastLongText: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly path: string,
    meta: ModelMeta,
    bytes: Uint8Array,
    lists: UserLists,
  ) {
    const name = basename(path);
    this.info = {
      name,
      language: meta.text.language,
      tags: [...meta.tagger.tags],
      maxCharacters: LIMITS.textCharacters,
    };
    this.hasVectors = methodOf(meta.tagger, path).wordVectors !== undefined;
    this.givenVectors = meta.training.vectors;
    this.#model = { name, bytes: shared(bytes), lists: shared(Buffer.from(JSON.stringify(lists))) };
  }

  static async open(path: string, lists: UserLists = {}): Promise<ServedTagger> {
    const { meta } = readHeader<ModelMeta>(path, MODEL_FORMAT);
    const tagger = new ServedTagger(path, meta, await readFile(path), lists);
    // A model that cannot tag is refused now, and the first request finds its thread ready.
    await tagger.tag({ text: 'a' }).catch(async (error) => {
      await tagger.close();
      throw error;
    });
    return tagger;
  }

  tag(request: TagRequest, signal?: AbortSignal): Promise<JsonBytes> {
    const task = { model: this.#model, request };
    const length = lengthOf(request);
    if (length > LIMITS.textCharacters)
      throw new UsageError(
        `a request may hold ${LIMITS.textCharacters} characters in all. Send fewer at once.`,
      );
    if (length <= SHORT_CHARACTERS) return this.#shortTexts.run(tagJob, task);
    // Long texts wait on this side, where one whose client has gone can still be dropped.
    const answer = this.#lastLongText.then(() => {
      signal?.throwIfAborted();
      return this.#longTexts.run(tagJob, task);
    });
    this.#lastLongText = answer.catch(() => {});
    return answer;
  }

  async close(): Promise<void> {
    await Promise.all([this.#shortTexts.end(), this.#longTexts.end()]);
  }
}
