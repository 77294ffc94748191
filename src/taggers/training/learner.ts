import type { Sentence } from '../../annotated/sentence.ts';
import type { Arrays } from '../../base/named-arrays.ts';
import type { Runner } from '../../jobs/job.ts';
import type { Analyser } from '../../morphology/analyser.ts';
import type { TextSettings } from '../../text/settings.ts';
import type { VectorTable } from '../../vectors/table.ts';
import type { PresetName } from '../methods/names.ts';
import type { StoredTagger } from '../tagger.ts';
import type { Examples } from './examples.ts';

/** Sentences of raw text, in shards of which an epoch takes one. They may have a teacher's tags. */
export interface RawText {
  shards: number;
  /** In all shards. */
  tokens: number;
  read(shard: number): Examples;
}

/** Sentences like those that an earlier tagger learned from, to keep it from forgetting them. */
export interface Rehearsal {
  /** In each epoch. */
  tokens: number;
  sentencesOf(epoch: number): Sentence[];
}

/** A tagger to go on from, of the same method. Its tags are the first of the new one's. */
export interface EarlierTagger<Settings = unknown>
  extends Pick<StoredTagger<Settings>, 'settings' | 'tags' | 'array'> {
  /** Tells it from others, in a checkpoint's name. */
  identity?: number;
}

/** What a method is given to learn from. */
export interface TrainingSetup {
  examples: Examples;
  /** Those that the examples were made of. */
  sentences: readonly Sentence[];
  /** Learned from these same examples, so a training token's candidates come from `analyseWithout`. */
  analyser: Analyser;
  text: TextSettings;
  seed: number;
  preset?: PresetName;
  vectors?: VectorTable;
  maxWords?: number;
  epochs?: number;
  learningRate?: number;
  rawText?: RawText;
  init?: EarlierTagger;
  rehearsal?: Rehearsal;
}

/** A method that learns in passes over the corpus. */
export interface Learner {
  /** What the model stores, and its tagger is opened with. */
  readonly settings: unknown;
  readonly epochs: number;
  /** Default: those of the examples. */
  readonly tokensPerEpoch?: number;
  /** The loss a token of an untrained tagger. Default: that of guessing among the tags. */
  readonly guessingLoss?: number;
  /** The share of the corpus's tokens that have a vector, if it was given vectors. */
  readonly vectorCoverage?: number;
  /** Views of all that an epoch changes: writing saved values to them resumes the training. */
  state(): Arrays;
  /** Returns the loss per token. `advance` takes each further number of tokens done. */
  runEpoch(epoch: number, runner: Runner, advance: (tokens: number) => void): Promise<number>;
  /** The tagger as it stands. */
  store(): Arrays;
}
