import type { CountStore } from '../counts/store.ts';
import type { Vocabulary } from '../counts/vocabulary.ts';
import type { StageContext } from '../jobs/stage.ts';

export interface ReductionSettings {
  dimensions: number;
  seed: number;
}

export interface Vectors {
  dimensions: number;
  /** Blocks of whole rows, of the words and then the terms. Each is valid until the next. */
  readRows(): Iterable<Float32Array>;
}

/** It has fewer dimensions than were asked for when the counts cannot fill them. */
export interface Reduction extends Vectors {
  /** Words without counts, whose rows follow the vocabulary's. */
  extraWords: string[];
}

export type Reducer = (
  store: CountStore,
  settings: ReductionSettings,
  context: StageContext,
) => Promise<Reduction>;

/** The vocabulary, whose `words` go on with how each term is spelt, to `rows` in all. A phrase has no letters. */
export interface Spellings extends Vocabulary {
  rows: number;
}

/** A last step, in which words borrow from those that are spelt like them. */
export interface Sharing {
  /** How many axes it needs to make vectors of so many dimensions. */
  axesFor(dimensions: number): number;
  /** About how many rows of that width it keeps. */
  sharedRows(words: number): number;
  share(spellings: Spellings, projected: Vectors, dimensions: number): Vectors;
}

/** The blocks of the first `count` rows. */
export function* leadingRows({ dimensions, readRows }: Vectors, count: number): Generator<Float32Array> {
  let left = count * dimensions;
  for (const block of readRows()) {
    yield block.subarray(0, left);
    left -= block.length;
    if (left <= 0) return;
  }
}
