import * as z from 'zod/mini';
import type { ArrayReader, Arrays } from '../../base/named-arrays.ts';
import type { VectorTable } from '../../vectors/table.ts';
import type { StoredTagger, Tagger } from '../tagger.ts';
import type { Learner, TrainingSetup } from '../training/learner.ts';
import type { WordedRule } from './brill/wording.ts';

/** The options of `train` that only some methods take. */
export const METHOD_OPTIONS = [
  'preset',
  'vectors',
  'maxWords',
  'epochs',
  'learningRate',
  'text',
  'teacher',
  'init',
] as const;

/** What a model stores of its tagger. */
export interface TaggerParts<Settings = unknown> {
  settings: Settings;
  arrays: Arrays;
}

/** All that the rest of halvec knows of a kind of tagger. Its code is loaded when it is first used. */
export interface Method<Settings = unknown> {
  /** What a model stores beside its arrays. */
  settings: z.ZodMiniType<Settings>;
  options: readonly (typeof METHOD_OPTIONS)[number][];
  open(
    stored: StoredTagger<Settings>,
    openMember: (member: StoredTagger) => Promise<Tagger>,
  ): Promise<Tagger>;
  /** Absent where models are put together from others. */
  createLearner?(setup: TrainingSetup): Promise<Learner>;
  /** Learns from raw text alone what a later training can go on from. */
  createPretrainer?(setup: TrainingSetup): Promise<Learner>;
  /** Of a method whose training takes far more memory than others do. */
  extraBytes?(tokens: number, tags: number): number;
  /** Lines of a name and a text, for `info`. */
  summary?(settings: Settings, vectors: { words?: number; dimensions?: number }): string[][];
  /** Of a method whose models can be made smaller after training. */
  shrink?(parts: TaggerParts<Settings>, maxWords?: number): Promise<TaggerParts<Settings>>;
  /** Of a method whose models can serve as vectors. */
  wordVectors?: {
    size(settings: Settings, lengthOf: (array: string) => number): { words: number; dimensions: number };
    read(stored: StoredTagger<Settings>): Promise<VectorTable>;
  };
  /** Of a method whose models people can read. */
  rules?(array: ArrayReader): WordedRule[];
}

/** A size in a model's settings. The bound keeps a damaged one from asking for all memory. */
export const storedSize = z.int().check(z.gte(0), z.lte(2 ** 16));

export const taggerRecord = z.object({
  method: z.string(),
  tags: z.array(z.string()),
  settings: z.unknown(),
});
export const textSettings = z.object({
  language: z.string(),
  foldDigits: z.boolean(),
  tokenized: z.boolean(),
});
