import type { Column, Sentence } from '../annotated/sentence.ts';
import { mustBe, UsageError } from '../base/errors.ts';
import { isStream } from '../base/options.ts';
import type { Pipeline } from './pipeline.ts';

/** A trained tagger, as programs use it. */
export class TextTagger {
  readonly language: string;
  /** Every tag that it can give, the most frequent first. */
  readonly tags: readonly string[];
  /** The CoNLL-U column that its tags belong in. */
  readonly column: Column;
  readonly #pipeline: Pipeline;

  /** @internal */
  constructor(pipeline: Pipeline) {
    this.language = pipeline.language;
    this.tags = pipeline.tags;
    this.column = pipeline.column;
    this.#pipeline = pipeline;
  }

  /** Tags raw text. Every token has its `start`, `end` and `confidence`. */
  tag(text: string): Sentence[] {
    return [...this.sentences(text)];
  }

  /** As `tag`, but lazily: at most 65,536 characters are worked on between two sentences. */
  sentences(text: string): Generator<Sentence> {
    if (typeof text !== 'string') throw mustBe('text', 'a string', text);
    return this.#pipeline.sentences(text);
  }

  /** As `tag`, for one text after another. Each is taken when the one before has been answered. */
  async *tagEach(texts: Iterable<string> | AsyncIterable<string>): AsyncGenerator<Sentence[]> {
    if (typeof texts === 'string') throw new UsageError('texts must be a list of texts. For one, call tag.');
    if (!isStream(texts)) throw mustBe('texts', 'an iterable of strings', texts);
    for await (const text of texts) yield this.tag(text);
  }

  /** Tags sentences that are already cut into tokens. */
  tagTokens(sentences: readonly (readonly string[])[]): Sentence[] {
    const isForms = (forms: unknown) =>
      Array.isArray(forms) && forms.every((form) => typeof form === 'string');
    if (!Array.isArray(sentences) || !sentences.every(isForms))
      throw mustBe('sentences', 'an array of arrays of strings', sentences);
    return this.#pipeline.tagTokens(sentences);
  }
}
