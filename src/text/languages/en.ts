import { abbreviationsByKind, type LanguageRules, neutral, wordSet } from './rules.ts';

const CLITIC = /(?<=\p{L})(?:n['’]t|['’](?:s|m|d|re|ve|ll))$/iu;

export const en: LanguageRules = {
  ...neutral,
  abbreviations: abbreviationsByKind({
    leading: 'mr mrs ms dr prof st mt ft rev gen col lt sgt capt gov sen rep vol pp approx vs cf e.g i.e',
    closing: 'jr sr inc ltd co corp bros dept ave blvd etc jan feb apr aug sep sept oct nov dec',
    numbered: 'no mar jun jul',
  }),
  coordinators: wordSet('and or'),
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
