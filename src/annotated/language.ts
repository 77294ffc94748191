import type { Sentence } from './sentence.ts';

/** Universal Dependencies names its files `pt_bosque-ud-train.conllu`. */
const TREEBANK_NAME = /^([a-z]{2,3})_[a-z0-9]+-ud\b/;

/** Frequent tags that belong to one language's tagset: Mac-Morpho's, NKJP's and the Penn Treebank's. */
const TELLING_TAGS = Object.entries({ pt: /^(?:NPROP|PROPESS)$/, pl: /^(?:subst:|interp$)/, en: /^VB[DZ]$/ });

export function declaredLanguage(fileName: string, sentences: Sentence[]): string | undefined {
  const tags = sentences.slice(0, 200).flatMap(({ tokens }) => tokens.map((token) => token.tag));
  return (
    TREEBANK_NAME.exec(fileName.toLowerCase())?.[1] ??
    TELLING_TAGS.find(([, telling]) => tags.some((tag) => telling.test(tag)))?.[0]
  );
}
