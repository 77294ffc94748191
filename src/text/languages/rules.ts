/** What cutting text into tokens and sentences needs to know of a language. */
export interface LanguageRules {
  /** Lower-cased words whose following period does not end a sentence. */
  abbreviations: ReadonlySet<string>;
  /** Whether that period is part of the abbreviation's token. */
  abbreviationsKeepPeriod: boolean;
  /** Whether a hyphen between letters is part of the word. */
  hyphenJoins: boolean;
  /** Where a word with a hyphen or an apostrophe is cut into tokens, as rising offsets into it. */
  cliticCuts(word: string): number[];
  /** The keys of the clitics that `cliticCuts` cuts off. */
  clitics: ReadonlySet<string>;
  /** The pieces of such a word, without hyphens, as they are spelt when they stand free. */
  freeWords(pieces: string[]): string[];
  /** Lower-cased words that stand for two, such as `do` for `de` and `o`. */
  contractions: ReadonlyMap<string, readonly [string, string]>;
  /** Whether a key between two others is another word spelt like a contraction, as the pronoun `nos` is. */
  isHomograph(before: string, key: string, after: string): boolean;
  /** Whether the two keys after a word in doubt show that it holds a person ending. */
  needsEnding(next: string, second: string): boolean;
  /** How a word may be spelt on the other side of a spelling reform. */
  otherSpellings(word: string): string[];
  /** Articles, prepositions and conjunctions: a line that ends in one goes on. */
  linkingWords: ReadonlySet<string>;
  /** Other words that, with a capital, show that an abbreviation's period also ended a sentence. */
  openers: ReadonlySet<string>;
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const neutral: LanguageRules = {
  abbreviations: new Set(),
  abbreviationsKeepPeriod: true,
  hyphenJoins: true,
  cliticCuts: () => [],
  clitics: new Set(),
  freeWords: (pieces) => pieces,
  contractions: new Map(),
  isHomograph: () => false,
  needsEnding: () => false,
  otherSpellings: () => [],
  linkingWords: new Set(),
  openers: new Set(),
};

/** A language's contractions by their words: `do` by `de o`. */
export const contractionsByWords = ({ contractions }: LanguageRules): Map<string, string> =>
  new Map([...contractions].map(([form, words]) => [words.join(' '), form]));
