// What the jobs of a cross-validation leave for one another in its scratch folder.
import { join } from 'node:path';
import type { Sentence } from '../annotated/sentence.ts';
import type { TagsetDefinition } from '../annotated/tagset/tagset.ts';
import type { Arrays } from '../base/named-arrays.ts';
import type { Novelty } from '../scoring/accuracy.ts';

export interface Experiment {
  sentences: Sentence[];
  foldOf: Uint8Array;
  /** Numbers the tags of all folds alike. */
  tags: string[];
  tagset: TagsetDefinition;
  language: string;
  lexicon?: Arrays;
  plainText: boolean;
}

/** One fold's test, which is the same for every method. */
export interface Exam extends Required<Novelty> {
  /** The sentences as the taggers are given them. */
  forms: string[][];
  /** For each of those tokens the gold one and its tag, or -1 if the gold is cut otherwise. */
  places: Int32Array;
  answers: Int32Array;
  /** In gold tokens. */
  sentenceLengths: Int32Array;
  /** Spent on learning the analyser and the segmentation. */
  seconds: number;
}

export interface FoldArgs {
  scratch: string;
  fold: number;
}

export const experimentPath = (scratch: string): string => join(scratch, 'experiment');
export const morphologyPath = ({ scratch, fold }: FoldArgs): string => join(scratch, `morphology-${fold}`);

export const sentencesOf = ({ sentences, foldOf }: Experiment, fold: number, part: 'training' | 'test') =>
  sentences.filter((_, index) => (foldOf[index] === fold) === (part === 'test'));

export const secondsSince = (start: number): number => (performance.now() - start) / 1000;
