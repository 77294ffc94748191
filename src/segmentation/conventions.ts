import type { Abbreviations } from '../text/abbreviations.ts';
import type { Weights } from './corrections.ts';

/** Where the hyphen of `trata-se` goes: `trata-` `se`, `trata` `-se`, a token apart, nowhere, or no cut at all. */
export type CliticHyphen = 'host' | 'clitic' | 'apart' | 'dropped' | 'uncut';

export interface CliticStyle {
  hyphen: CliticHyphen;
  /** The pieces are the words of one multiword token. */
  multiword: boolean;
  /** The verb is spelt as when it stands free: `comprar` `lo` for `comprá-lo`. */
  freeSpelling: boolean;
}

/** Where runs of letters are cut. */
export interface Endings {
  /** Each with a plus before every segment: `+by+m`. */
  endings: string[];
  /** Corrections to the dictionary's verdict on a word by itself. */
  words: Weights;
  /** Lower-cased words that the corpus has both cut and whole. */
  open: string[];
  /** An ending, a space, and a word after which it is never cut off: `+em z`. */
  barriers: string[];
  /** Corrections from the neighbours of a word in doubt. */
  contexts: Weights;
}

/**
 * How a corpus cuts and spells its text, as a JSON value that its models carry. The weights are keyed by the
 * features in this folder: a feature may be added, but one that changes its meaning needs a new name.
 */
export interface Conventions {
  clitics: CliticStyle;
  /** Corrections to the tokeniser's cuts around punctuation. */
  cuts: Weights;
  /** Each period of `...` is a token. */
  splitsPeriods?: boolean;
  endings?: Endings;
  /** A lower-cased written word, then the words that it stands for. */
  multiwords: string[][];
  /** Where such a word stays whole after all. */
  wholeWords: Weights;
  /** Corrections to the rules for the ends of sentences. */
  sentenceEnds: Weights;
  /** Beyond the language's own list: from the corpus, the vectors' text and the user. */
  abbreviations?: Abbreviations;
  /** Words that the corpus seldom capitalises inside a sentence. */
  commonWords: string[];
  /** A spelling that the corpus lacks, and the one that it has. */
  spellings: [string, string][];
}

export const withUsersAbbreviations = (conventions: Conventions, given: Abbreviations = []): Conventions => ({
  ...conventions,
  abbreviations: [...(conventions.abbreviations ?? []), ...given],
});
