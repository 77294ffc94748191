// `train`'s `memory`, checked as each input is met, so that none too large is held whole.
import { existsSync, statSync } from 'node:fs';
import type { Corpus } from '../annotated/read.ts';
import type { Sentence } from '../annotated/sentence.ts';
import { HalvecError } from '../base/errors.ts';
import { MEGABYTE, resolveResources } from '../jobs/resources.ts';
import type { Options } from '../options/index.ts';
import { methodNamed } from '../taggers/methods/index.ts';
import { tagsOf } from '../taggers/training/examples.ts';
import { bytesFor, type TrainingSize, threadsWithin } from '../taggers/training/memory-need.ts';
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
    if (typeof vectors !== 'string' || !existsSync(vectors)) return;
    if (!this.#fits({ tokens: 0, vectorCells: statSync(vectorFileOf(vectors)).size / MOST_CELL_BYTES }))
      throw new HalvecError(
        `the vectors of ${vectors} alone do not fit in the memory. Give more \`memory\`, or fewer vectors.`,
      );
  }

  /** A corpus that is too large is counted to its end, so that the refusal names enough for all of it. */
  readonly hasRoomFor = (sentences: Sentence[]): boolean => {
    this.#tokensRead += countTokens(sentences);
    return this.#fits({ tokens: this.#tokensRead });
  };

  /** Throws unless the training fits. */
  threadsFor({ sentences, tagset }: Corpus, vectors?: VectorTable): number {
    const { method, init, text, memory } = this.options;
    const resources = resolveResources(this.options);
    if (memory === undefined) return resources.threads;
    const tokens = this.#tokensRead || countTokens(sentences);
    const { words = vectors?.size ?? 0, dimensions = vectors?.dimensions ?? 0 } = init
      ? readModelInfo(init)
      : {};
    const size = {
      tokens,
      hasAttributes: tagset.hasAttributes,
      vectorCells: words * dimensions,
      hasRawText: text !== undefined,
      extraBytes: methodNamed(method).extraBytes?.(tokens, tagsOf(sentences).length),
    };
    if (this.#fits(size)) return threadsWithin(resources, size);
    const enough = `\`memory: '${Math.ceil(bytesFor(size) / MEGABYTE)}M'\` or more`;
    throw new HalvecError(
      `this training does not fit in the memory: it needs ${enough}. Give that, or a smaller corpus or fewer vectors.`,
    );
  }

  #fits(size: TrainingSize): boolean {
    const { memory } = this.options;
    return memory === undefined || bytesFor(size) <= memory;
  }
}
