/** How text becomes keys. Saved with every space, vector file and model, so that lookups agree with counts. */
export interface TextSettings {
  language: string;
  /** Every digit counts as 9. */
  foldDigits: boolean;
  /** The input is already tokenised: split at spaces and nowhere else. */
  tokenized: boolean;
  /** Of vectors: forms that are capitalised inside sentences have rows of their own. */
  cased?: true;
  /** Of vectors: phrases have rows, with spaces between their words. */
  phrases?: true;
}

export const DEFAULT_LANGUAGE = 'pt';

/** The primary code of a language tag, if it is one: `pt` for `pt-BR`. */
export const languageCode = (tag: string): string | undefined =>
  /^([a-z]{2,3})(?:[-_][a-z0-9]+)*$/i.exec(tag)?.[1].toLowerCase();
