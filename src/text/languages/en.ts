import { type LanguageRules, neutral, wordSet } from './rules.ts';

const CLITIC = /(?<=\p{L})(?:n['’]t|['’](?:s|m|d|re|ve|ll))$/iu;

export const en: LanguageRules = {
  ...neutral,
  abbreviations: wordSet(`
    mr mrs ms dr prof jr sr st mt ft rev gen col lt sgt capt gov sen rep
    inc ltd co corp bros dept ave blvd vol pp approx etc vs cf
    jan feb apr aug sep sept oct nov dec`),
  cliticCuts(word) {
    const clitic = CLITIC.exec(word);
    return clitic ? [clitic.index] : [];
  },
  clitics: wordSet("n't 's 'm 'd 're 've 'll"),
  linkingWords: wordSet('a an the of to in on at by for from with and or but that than as'),
  openers: wordSet(`
    i you he she it we they this these those there his her its our their my
    however then when if after what why how`),
};
