import type { ArrayReader } from '../base/named-arrays.ts';
import type { Analyser } from '../morphology/analyser.ts';
import type { KnownWords } from '../morphology/known-words.ts';
import type { TextSettings } from '../text/settings.ts';

/** A sentence's tokens as they are written, cut as the tagger's training corpus cuts them. */
export type Forms = readonly string[];

/** One tag for each token of a sentence, and the probability that the tagger gives it. */
export interface Tagging {
  tags: string[];
  confidences: number[];
}

/** What every method offers once it is trained. */
export interface Tagger {
  /**
   * Sentences are tagged independently; batches of some thousand tokens are the fastest. A method may save
   * work if `withConfidences` is false.
   */
  tag(sentences: readonly Forms[], withConfidences?: boolean): Tagging[];
  /** Of a method that keeps a vocabulary. It helps to cut text and to find lemmas. */
  knownWords?: KnownWords;
}

export interface TaggerRecord<Settings = unknown> {
  method: string;
  /** Every tag that it can give, the most frequent first. */
  tags: string[];
  settings: Settings;
}

/** A trained tagger as plain data. One that is made of others keeps their arrays under prefixes. */
export interface StoredTagger<Settings = unknown> extends TaggerRecord<Settings> {
  text: TextSettings;
  /** The model's one analyser, with its tagset and dictionary. It numbers tags as `tags` does. */
  analyser: Analyser;
  array: ArrayReader;
}
