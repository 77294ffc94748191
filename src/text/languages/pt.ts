import { visibleLetters } from '../key.ts';
import { casedLike } from '../letter-case.ts';
import { CONTRACTIONS, homography, UNACCENTED_CONTRACTIONS } from './pt-contractions.ts';
import { abbreviationsByKind, type LanguageRules, neutral, wordSet, wordSetInAnyAccents } from './rules.ts';

const PERSONAL = wordSet('me te se lhe lhes nos vos mo ma mos mas lho lha lhos lhas');
/** The endings that follow a pronoun placed inside a future or conditional: dar-lhe-ei, fá-lo-ia. */
const SPLIT_ENDINGS = wordSet('ei ás á emos eis ão ao ia ias íamos iamos íeis ieis iam');
/** Without their accent, two of them look like pronouns. */
const isSplitEnding = ([before, pronoun, last]: string[]): boolean =>
  SPLIT_ENDINGS.has(last) || (/^as?$/.test(last) && (/r$/i.test(before) || /^l[oa]s?$/.test(pronoun)));
/** Pronouns that no name ends in, so that a title may capitalise them. */
const IN_TITLE =
  /(?<=-)(?:Se|Me|Te|Lhes?|Nos)(?=-|$)|(?<=[áêô]-)L[oa]s?(?=-|$)|(?<=(?:Se|Me|Lhe|Lo)-)\p{Lu}/gu;
const HYPHEN = /[-\u2010\u2011]/g;

/** A pronoun follows only what can end a verb, and the third person's form depends on that ending. */
function isPronounAfter(host: string, part: string): boolean {
  if (PERSONAL.has(part)) return /[aeiouáéêíóôúmrsz]$/.test(host);
  if (/^l[oa]s?$/.test(part)) return /[aeioáéêíóôú]$/.test(host);
  if (/^n[oa]s?$/.test(part)) return /(?:m|[ãa]o|[õo]e)$/.test(host);
  return /^[oa]s?$/.test(part) && /[aeiouáêéíô]$/.test(host);
}

/** Each piece keeps the hyphen after it, as Mac-Morpho writes them: `comprá-` `lo`. */
function cliticCuts(word: string): number[] {
  if (word.search(HYPHEN) < 0) return [];
  // A capital after the hyphen marks a name (Shangri-La), unless the whole word is in capitals.
  const isCapitals = word === word.toUpperCase();
  const parts = visibleLetters(isCapitals ? word.toLowerCase() : word)
    .replace(IN_TITLE, (pronoun) => pronoun.toLowerCase())
    .split(HYPHEN);
  const last = parts.length - 1;
  const lastPronoun = last > 1 && isSplitEnding(parts.slice(-3)) ? last - 1 : last;
  let host = lastPronoun;
  while (host > 0 && lastPronoun - host < 2 && isPronounAfter(parts[host - 1].toLowerCase(), parts[host]))
    host--;
  if (host === lastPronoun) return [];
  return [...word.matchAll(HYPHEN)].slice(host).map(({ index }) => index + 1);
}

/** Verbs that lose a final z or s before `lo`, where others lose the r of the infinitive. Accents may be missing. */
const BEFORE_LO: [RegExp, string][] = [
  [/^((?:des|re|satis)?f)[áa]$/, '$1az'],
  [/^((?:des|re|satis)?f)[êe]$/, '$1ez'],
  [/^tr[áa]$/, 'traz'],
  [/^(?:di|fi)$/, '$&z'],
  [/^(?:qui|pu)$|mo$/, '$&s'],
  [/^p[ôo]$/, 'pôr'],
  [/[áa]$/, 'ar'],
  [/[êe]$/, 'er'],
  [/[ií]$/, 'ir'],
  [/ô$|(?<=p)o$/, 'or'],
];

function freeVerb(verb: string, pronoun: string): string {
  if (pronoun === 'nos' && /[aeir]mo$/.test(verb)) return `${verb}s`;
  const rule = /^l[oa]s?$/.test(pronoun) && BEFORE_LO.find(([ending]) => ending.test(verb));
  return rule ? verb.replace(...rule) : verb;
}

/** `comprá` `lo` is `comprar` `lo`, and `fá` `lo` `ia` is `faria` `lo`. */
function freeWords(pieces: string[]): string[] {
  const [written, ...pronouns] = pieces;
  const keys = pieces.map((piece) => visibleLetters(piece.toLowerCase()));
  let free = freeVerb(keys[0], keys[1]);
  if (keys.length > 2 && isSplitEnding(keys.slice(-3))) {
    pronouns.pop();
    free = free.replace(/z$/, 'r').replace('ôr', 'or') + keys.at(-1);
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
  abbreviations: abbreviationsByKind({
    leading: `
      sr sra srs sras srta snr dr dra drs dras prof profa profs eng arq adv exmo exma ilmo ilma revmo
      gen gal cel ten sgt cap maj alm brig pe fr sto sta dep sen gov pres mr mrs
      av al pça trav rod apto tel jd
      art arts pág págs pag pp fls vol vols ed eds fig figs núm séc sécs cf op obs aprox vs p.ex i.e`,
    closing: 'jr cia ltda lda inc cit ibid hab etc jan fev abr jun jul ago nov',
    doubtful: `
      min des rel ap ex proc dec res ref resp doc docs parág trad org orgs coord dir rev univ fac depto
      cond edif estr lot bl qd cx cód máx mín sec`,
    numbered: 'mar mai set out dez par tab num',
  }),
  opensCompound: (key) => /^(?:ex|pré|pós|pró|vice|recém|além|aquém|grão?)$/.test(key),
  coordinators: wordSet('e ou'),
  cliticCuts,
  clitics: new Set([...PERSONAL, ...wordSet('o a os as lo la los las no na nas')]),
  freeWords,
  contractions: CONTRACTIONS,
  unaccentedContractions: UNACCENTED_CONTRACTIONS,
  homography,
  otherSpellings: (word) =>
    REFORMS.map((reform) => word.replace(...reform)).filter((other) => other !== word),
  linkingWords: wordSet(`
    o a os as um uma de em por para com sem sobre entre e ou mas que
    do da dos das no na nos nas ao à aos às pelo pela pelos pelas num numa`),
  openers: wordSetInAnyAccents(`
    o a os as eu ele ela nós eles elas você este esta estes estas esse essa esses essas isto isso seu sua
    não é foi era há já depois então quando como se segundo também assim mas porém contudo além após`),
};
