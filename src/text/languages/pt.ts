import { composed } from '../key.ts';
import { casedLike } from '../letter-case.ts';
import { CONTRACTIONS, isHomograph } from './pt-contractions.ts';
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
  const parts = composed(isCapitals ? word.toLowerCase() : word).split(HYPHEN);
  const last = parts.length - 1;
  const lastPronoun = last > 1 && SPLIT_ENDINGS.has(parts[last]) ? last - 1 : last;
  let host = lastPronoun;
  while (host > 0 && lastPronoun - host < 2 && isPronounAfter(parts[host - 1].toLowerCase(), parts[host]))
    host--;
  if (host === lastPronoun) return [];
  return [...word.matchAll(HYPHEN)].slice(host).map(({ index }) => index + 1);
}

/** Verbs that lose a final z or s before `lo`, where others lose the r of the infinitive. */
const BEFORE_LO: [RegExp, string][] = [
  [/^((?:des|re|satis)?f)á$/, '$1az'],
  [/^((?:des|re|satis)?f)ê$/, '$1ez'],
  [/^trá$/, 'traz'],
  [/^(?:di|fi)$/, '$&z'],
  [/^(?:qui|pu)$|mo$/, '$&s'],
  [/^pô$/, 'pôr'],
  [/á$/, 'ar'],
  [/ê$/, 'er'],
  [/[ií]$/, 'ir'],
  [/ô$/, 'or'],
];

function freeVerb(verb: string, pronoun: string): string {
  if (pronoun === 'nos' && /[aeir]mo$/.test(verb)) return `${verb}s`;
  const rule = /^l[oa]s?$/.test(pronoun) && BEFORE_LO.find(([ending]) => ending.test(verb));
  return rule ? verb.replace(...rule) : verb;
}

/** `comprá` `lo` is `comprar` `lo`, and `fá` `lo` `ia` is `faria` `lo`. */
function freeWords(pieces: string[]): string[] {
  const [written, ...pronouns] = pieces;
  const [verb, pronoun, ...rest] = pieces.map((piece) => composed(piece.toLowerCase()));
  let free = freeVerb(verb, pronoun);
  if (SPLIT_ENDINGS.has(rest.at(-1) ?? '')) {
    pronouns.pop();
    free = free.replace(/z$/, 'r').replace('ôr', 'or') + rest.at(-1);
  }
  return [casedLike(written, free), ...pronouns];
}

/** What the 1990 agreement changed, and the way back where that can be told. */
const REFORMS: [RegExp, string][] = [
  [/éi(?=[aoc])/, 'ei'],
  [/ói(?=[aeocd])/, 'oi'],
  [/ü/g, 'u'],
  [/ôo/, 'oo'],
  [/êem$/, 'eem'],
  [/(?<=[aeo])[cp]ç/, 'ç'],
  [/ei(?=as?$)/, 'éi'],
  [/oi(?=as?$|c[oa]s?$)/, 'ói'],
  [/oo(?=s?$)/, 'ôo'],
  [/eem$/, 'êem'],
  [/(?<=q)u(?=[eê]n[ct]|[ií]l[oa])|(?<=g)u(?=ent|íst)/, 'ü'],
];

export const pt: LanguageRules = {
  ...neutral,
  abbreviations: wordSet(`
    sr sra srs sras srta snr dr dra drs dras prof profa profs eng arq adv exmo exma ilmo ilma revmo
    gen gal cel ten sgt cap maj alm brig pe fr sto sta dep sen gov pres jr mr mrs
    av al pça trav rod apto tel cia ltda inc
    art arts pág págs pag pp vol vols ed eds fig figs núm séc sécs cf cit op ibid obs aprox hab etc vs
    jan fev abr jun jul ago nov`),
  cliticCuts,
  clitics: new Set([...PERSONAL, ...wordSet('o a os as lo la los las no na nas')]),
  freeWords,
  contractions: CONTRACTIONS,
  isHomograph,
  otherSpellings: (word) =>
    REFORMS.map((reform) => word.replace(...reform)).filter((other) => other !== word),
  linkingWords: wordSet(`
    o a os as um uma de em por para com sem sobre entre e ou mas que
    do da dos das no na nos nas ao à aos às pelo pela pelos pelas num numa`),
  openers: wordSet(`
    eu ele ela nós eles elas este esta esse essa isto isso seu sua
    não é foi há já depois então quando como se segundo também assim`),
};
