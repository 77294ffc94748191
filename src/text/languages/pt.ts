import { type LanguageRules, neutral, wordSet } from './rules.ts';

const PERSONAL = wordSet('me te se lhe lhes nos vos mo ma mos mas lho lha lhos lhas');
/** The endings that follow a pronoun placed inside a future or conditional: dar-lhe-ei, fá-lo-ia. */
const SPLIT_ENDINGS = wordSet('ei ás á emos eis ão ia ias íamos iamos íeis iam');
const HYPHEN = /[-\u2010\u2011]/g;

/** A pronoun follows only what can end a verb, and the third person's form depends on that ending. */
function isPronounAfter(host: string, part: string): boolean {
  if (PERSONAL.has(part)) return /[aeiouáéêíóôúmrsz]$/.test(host);
  if (/^l[oa]s?$/.test(part)) return /[aeioáéêíóôú]$/.test(host);
  if (/^n[oa]s?$/.test(part)) return /(?:m|ão|õe)$/.test(host);
  return /^[oa]s?$/.test(part) && /[aeiouáêéíô]$/.test(host);
}

/** Each piece keeps the hyphen after it, as Mac-Morpho writes them: `comprá-` `lo`. */
function cliticCuts(word: string): number[] {
  // A capital after the hyphen marks a name (Shangri-La), unless the whole word is in capitals.
  const isCapitals = word === word.toUpperCase();
  const parts = (isCapitals ? word.toLowerCase() : word).normalize('NFC').split(HYPHEN);
  const last = parts.length - 1;
  const lastPronoun = last > 1 && SPLIT_ENDINGS.has(parts[last]) ? last - 1 : last;
  let host = lastPronoun;
  while (host > 0 && lastPronoun - host < 2 && isPronounAfter(parts[host - 1].toLowerCase(), parts[host]))
    host--;
  if (host === lastPronoun) return [];
  return [...word.matchAll(HYPHEN)].slice(host).map(({ index }) => index + 1);
}

export const pt: LanguageRules = {
  ...neutral,
  abbreviations: wordSet(`
    sr sra srs sras srta snr dr dra drs dras prof profa profs eng arq adv exmo exma ilmo ilma revmo
    gen gal cel ten sgt cap maj alm brig pe fr sto sta dep sen gov pres jr
    av al pça trav rod apto tel cia ltda inc
    art arts pág págs pag pp vol vols ed eds fig figs núm séc sécs cf cit op ibid obs aprox hab etc vs
    jan fev abr jun jul ago nov`),
  cliticCuts,
};
