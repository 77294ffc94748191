import { en } from './en.ts';
import { pl } from './pl.ts';
import { pt } from './pt.ts';
import { type LanguageRules, neutral } from './rules.ts';

const RULES = new Map(Object.entries({ en, pl, pt }));

export const rulesFor = (language: string): LanguageRules => RULES.get(language) ?? neutral;
