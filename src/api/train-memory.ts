// `train`'s `memory`, checked as each input is met, so that none too large is read whole.
import { existsSync, statSync } from 'node:fs';
import type { Corpus } from '../annotated/read.ts';
import type { Sentence } from '../annotated/sentence.ts';
import { resolveResources } from '../jobs/resources.ts';
import type { Options } from '../options/index.ts';
import { methodNamed } from '../taggers/methods/index.ts';
import { tagsOf } from '../taggers/training/examples.ts';
import { type TrainingSize, threadsWithin } from '../taggers/training/memory-need.ts';
import { countTokens } from '../taggers/training/prepared-corpus.ts';
import type { VectorTable } from '../vectors/table.ts';
import { vectorFileOf } from './load-vectors.ts';
import { readModelInfo } from './training-files.ts';

/** No format of vectors spends more on a number. */
const MOST_CELL_BYTES = 24;

export class MemoryLimit {
  #tokensRead = 0;

  constructor(private readonly options: Options<'train'>) {
    const { vectors } = options;
    if (typeof vectors === 'string' && existsSync(vectors))
      this.#threads({ tokens: 0, vectorCells: statSync(vectorFileOf(vectors)).size / MOST_CELL_BYTES });
  }

  readonly onRead = (sentences: Sentence[]): void => {
    this.#tokensRead += countTokens(sentences);
    this.#threads({ tokens: this.#tokensRead });
  };

  threadsFor({ sentences, tagset }: Corpus, vectors?: VectorTable): number {
    const { method, init, text } = this.options;
    const tokens = countTokens(sentences);
    const { words = vectors?.size ?? 0, dimensions = vectors?.dimensions ?? 0 } = init
      ? readModelInfo(init)
      : {};
    return this.#threads({
      tokens,
      hasAttributes: tagset.hasAttributes,
      vectorCells: words * dimensions,
      hasRawText: text !== undefined,
      extraBytes: methodNamed(method).extraBytes?.(tokens, tagsOf(sentences).length),
    });
  }

  #threads(size: TrainingSize): number {
    const resources = resolveResources(this.options);
    return this.options.memory === undefined ? resources.threads : threadsWithin(resources, size);
  }
}
