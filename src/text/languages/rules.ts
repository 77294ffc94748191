import type { AbbreviationKind } from '../abbreviations.ts';
import { withoutAccents } from '../accents.ts';

/** How far the words around it show that a contraction's spelling stands for another word. */
export type Homography = 'no' | 'likely' | 'sure';

/** What cutting text into tokens and sentences needs to know of a language. */
export interface LanguageRules {
  /** By key, without the last period. */
  abbreviations: ReadonlyMap<string, AbbreviationKind>;
  /** Whether that period is part of the abbreviation's token. */
  abbreviationsKeepPeriod: boolean;
  /** Whether a period after a number may make it an ordinal. */
  ordinalsTakePeriod: boolean;
  /** Whether a hyphen between letters is part of the word. */
  hyphenJoins: boolean;
  /** Whether a key is a first part that takes a hyphen before any word, as `ex` does. */
  opensCompound(key: string): boolean;
  /** Conjunctions before which a hyphen stands for the rest of a word: `pré- e pós-guerra`. */
  coordinators: ReadonlySet<string>;
  /** Where a word with a hyphen or an apostrophe is cut into tokens, as rising offsets into it. */
  cliticCuts(word: string): number[];
  /** The keys of the clitics that `cliticCuts` cuts off. */
  clitics: ReadonlySet<string>;
  /** The pieces of such a word, without hyphens, as they are spelt when they stand free. */
  freeWords(pieces: string[]): string[];
  /** Lower-cased words that stand for two, such as `do` for `de` and `o`. */
  contractions: ReadonlyMap<string, readonly [string, string]>;
  /** Words that are a contraction typed without its accent, unless `homography` says otherwise. */
  unaccentedContractions: ReadonlyMap<string, string>;
  /** Whether a key between two others is another word spelt like a contraction, as the pronoun `nos` is. */
  homography(before: string, key: string, after: string, isCapitalised: boolean): Homography;
  /** A lower-case word with the accents that it would have in its ending, were it a verb with a person ending. */
  withAccentedEnding(word: string): string;
  /** Whether the two keys after a word in doubt show that it holds a person ending. */
  needsEnding(next: string, second: string): boolean;
  /** How a word may be spelt on the other side of a spelling reform. */
  otherSpellings(word: string): string[];
  /** Articles, prepositions and conjunctions: a line that ends in one goes on. */
  linkingWords: ReadonlySet<string>;
  /** Words that often open a sentence and seldom a name, so that an abbreviation's period before them ends one. */
  openers: ReadonlySet<string>;
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Words that are looked up as keys, also as they are typed without accents. */
export const wordSetInAnyAccents = (words: string): ReadonlySet<string> =>
  wordSet(`${words} ${withoutAccents(words)}`);

export const abbreviationsByKind = (
  lists: Partial<Record<AbbreviationKind, string>>,
): Map<string, AbbreviationKind> =>
  new Map(
    Object.entries(lists).flatMap(([kind, words]) =>
      [...wordSet(words)].map((word) => [word, kind as AbbreviationKind] as const),
    ),
  );

export const neutral: LanguageRules = {
  abbreviations: new Map(),
  abbreviationsKeepPeriod: true,
  ordinalsTakePeriod: false,
  hyphenJoins: true,
  opensCompound: () => false,
  coordinators: new Set(),
  cliticCuts: () => [],
  clitics: new Set(),
  freeWords: (pieces) => pieces,
  contractions: new Map(),
  unaccentedContractions: new Map(),
  homography: () => 'no',
  withAccentedEnding: (word) => word,
  needsEnding: () => false,
  otherSpellings: () => [],
  linkingWords: new Set(),
  openers: new Set(),
};

/** A language's contractions by their words: `do` by `de o`. */
export const contractionsByWords = ({ contractions }: LanguageRules): Map<string, string> =>
  new Map([...contractions].map(([form, words]) => [words.join(' '), form]));
