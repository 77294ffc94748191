/** What the tokeniser needs to know of a language. */
export interface LanguageRules {
  /** Lower-cased words whose following period does not end a sentence. */
  abbreviations: ReadonlySet<string>;
  /** Whether that period is part of the abbreviation's token. */
  abbreviationsKeepPeriod: boolean;
  /** Whether a hyphen between letters is part of the word. */
  hyphenJoins: boolean;
  /** Where a word with a hyphen or an apostrophe is cut into tokens, as rising offsets into it. */
  cliticCuts(word: string): number[];
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const neutral: LanguageRules = {
  abbreviations: new Set(),
  abbreviationsKeepPeriod: true,
  hyphenJoins: true,
  cliticCuts: () => [],
};
