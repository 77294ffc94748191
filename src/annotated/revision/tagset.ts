export const PUNCTUATION = 'PU';

/** Mac-Morpho's tags, before contractions are joined. */
const TAGS = new Set(
  `ADJ ADV ADV-KS ADV-KS-REL ART CUR IN KC KS N NPROP NUM PCP PDEN PREP PROADJ PRO-KS PRO-KS-REL PROPESS PROSUB
  PU V VAUX`.split(/\s+/),
);

export const isInTagset = (tag: string): boolean => tag.split('+').every((part) => TAGS.has(part));
export const isVerb = (tag: string): boolean => tag === 'V' || tag === 'VAUX';
export const isArticle = (tag: string): boolean => tag === 'ART' || tag.endsWith('+ART');
export const isConjunction = (tag: string): boolean => tag === 'KC' || tag === 'KS';
