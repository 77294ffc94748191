import type { Abbreviations } from '../abbreviations.ts';
import { en } from './en.ts';
import { pl } from './pl.ts';
import { pt } from './pt.ts';
import { type LanguageRules, neutral } from './rules.ts';

const RULES = new Map(Object.entries({ en, pl, pt }));

export const rulesFor = (language: string): LanguageRules => RULES.get(language) ?? neutral;

/** A language's rules with more abbreviations, which take the place of its own where both have one. */
export const withAbbreviations = (rules: LanguageRules, more: Abbreviations = []): LanguageRules => ({
  ...rules,
  abbreviations: new Map([...rules.abbreviations, ...more]),
});
