import { type LanguageRules, neutral, wordSet } from './rules.ts';

/** As in the National Corpus of Polish, hyphens and the periods of abbreviations are tokens of their own. */
export const pl: LanguageRules = {
  ...neutral,
  abbreviations: wordSet(`
    ul al pl os woj pow gm im św ks bp abp prof doc dr hab inż mgr gen płk mjr kpt por red dyr
    np tzw tzn tj ok ur zm wg ds pt ww jw zob str art ust poz tel godz tys ang łac niem ros`),
  abbreviationsKeepPeriod: false,
  hyphenJoins: false,
  // In `coś ty zrobił`, the verb's ending can only be on the first word.
  needsEnding: (next, second) => next === 'ty' && /..ła?$/.test(second),
  linkingWords: wordSet('w we z ze na do od o u po za przy przez dla pod nad i a oraz lub ale że'),
  openers: wordSet('to ten ta on ona oni nie jest był była jednak potem gdy jak'),
};
