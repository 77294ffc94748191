import type { ArrayOf, ArrayType, TypedArray } from '../base/arrays.ts';
import type { TextSettings } from '../text/settings.ts';
import type { Analyser } from './morphology/analyser.ts';

/** A sentence's tokens as they are written, cut as the tagger's training corpus cuts them. */
export type Forms = readonly string[];

/** One tag for each token of a sentence, and the probability that the tagger gives it. */
export interface Tagging {
  tags: string[];
  confidences: number[];
}

/** With `tags`, a method may save the work of the confidences, and leave them out. */
export type Wish = 'tags' | 'confidences';

/** What every method offers once it is trained. */
export interface Tagger {
  /** Sentences are tagged independently; batches of some thousand tokens are the fastest. */
  tag(sentences: readonly Forms[], wish?: Wish): Tagging[];
}

export interface TaggerRecord<Settings = unknown> {
  method: string;
  /** Every tag that it can give, the most frequent first. */
  tags: string[];
  settings: Settings;
}

export type Arrays = Record<string, TypedArray>;
export type ArrayReader = <T extends ArrayType>(name: string, type: T) => ArrayOf<T>;

/** A trained tagger as plain data. One that is made of others keeps their arrays under prefixes. */
export interface StoredTagger<Settings = unknown> extends TaggerRecord<Settings> {
  text: TextSettings;
  /** The model's one analyser, with its tagset and dictionary. It numbers tags as `tags` does. */
  analyser: Analyser;
  array: ArrayReader;
}
