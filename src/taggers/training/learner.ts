import type { Arrays } from '../../base/named-arrays.ts';
import type { Runner } from '../../jobs/job.ts';
import type { Analyser } from '../../morphology/analyser.ts';
import type { TextSettings } from '../../text/settings.ts';
import type { VectorTable } from '../../vectors/table.ts';
import type { PresetName } from '../methods/names.ts';
import type { Examples } from './examples.ts';

/** What a method is given to learn from. */
export interface TrainingSetup {
  examples: Examples;
  /** Learned from these same examples, so a training token's candidates come from `analyseWithout`. */
  analyser: Analyser;
  text: TextSettings;
  seed: number;
  preset?: PresetName;
  vectors?: VectorTable;
  maxWords?: number;
  epochs?: number;
  learningRate?: number;
}

/** A method that learns in passes over the corpus. */
export interface Learner {
  /** What the model stores, and its tagger is opened with. */
  readonly settings: unknown;
  readonly epochs: number;
  /** The share of the corpus's tokens that have a vector, if it was given vectors. */
  readonly vectorCoverage?: number;
  /** Views of all that an epoch changes: writing saved values to them resumes the training. */
  state(): Arrays;
  /** Returns the loss per token. `advance` takes each further number of tokens done. */
  runEpoch(epoch: number, runner: Runner, advance: (tokens: number) => void): Promise<number>;
  /** The tagger as it stands. */
  store(): Arrays;
}
