import { abbreviationsByKind, type LanguageRules, neutral, wordSet, wordSetInAnyAccents } from './rules.ts';

/** The past tense and the conditional, as they are typed without accents. */
const VERB_ENDINGS: [RegExp, string][] = [
  [/(?<=[aeiouy]|[bdgkrst])l(?=[ea][ms]$|[aoy]?by(?:m|s|smy|scie)?$|ys(?:my|cie)$)/, 'ł'],
  [/(?<=ł[ea]|by)s$|(?<=li|ły|by|este)s(?=my$|cie$)|(?<=^jeste)s$/, 'ś'],
  [/(?<=n|zi|cz|j)a(?=łe[mś]$)/, 'ą'],
  [/(?<=n|zi|cz|j)e(?=ł[ay]|liś)/, 'ę'],
];

/** As in the National Corpus of Polish, hyphens and the periods of abbreviations are tokens of their own. */
export const pl: LanguageRules = {
  ...neutral,
  abbreviations: abbreviationsByKind({
    leading: `
      ul al pl os woj pow gm św śp ks bp abp prof doc dr hab inż mgr mec gen płk ppłk mjr kpt ppor sierż red dyr
      np tzw tzn tj ur zm wg ds pt pw ps ww zob str art poz tel godz wyd op odc m.in m.st
      ang łac niem ros fr wł hiszp ukr`,
    closing: 'r w tys proc itd itp jw s.a',
    doubtful: 'im ok por lek gr ust sp nr',
  }),
  abbreviationsKeepPeriod: false,
  ordinalsTakePeriod: true,
  hyphenJoins: false,
  opensCompound: (key) => /^e$|...(?:[sc]k|ow|[jlnz]n)o$/.test(key),
  coordinators: wordSet('i lub oraz albo czy'),
  // In `coś ty zrobił`, the verb's ending can only be on the first word.
  needsEnding: (next, second) => next === 'ty' && /..[łl]a?$/.test(second),
  withAccentedEnding: (word) => VERB_ENDINGS.reduce((spelt, rule) => spelt.replace(...rule), word),
  linkingWords: wordSet('w we z ze na do od o u po za przy przez dla pod nad i a oraz lub ale że'),
  openers: wordSetInAnyAccents(`
    to ten ta te on ona oni jego jej ich nie jest są był była było jednak potem następnie obecnie
    gdy kiedy jak czy podczas według`),
};
