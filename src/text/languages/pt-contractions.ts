import { withoutAccents } from '../accents.ts';
import type { Homography } from './rules.ts';

type Contraction = [contraction: string, words: readonly [string, string]];

const ARTICLES = 'o a os as';
const DISTANT = 'aquele aquela aqueles aquelas aquilo';
const AFTER_DE_AND_EM = `${ARTICLES} ${DISTANT} um uma uns umas ele ela eles elas
  este esta estes estas isto esse essa esses essas isso outro outra outros outras algum alguma alguns algumas`;

const joining = (preposition: string, words: string, join: (word: string) => string): Contraction[] =>
  words.split(/\s+/).map((word) => [join(word), [preposition, word]]);

export const CONTRACTIONS = new Map<string, Contraction[1]>([
  ...joining('de', `${AFTER_DE_AND_EM} aqui aí ali`, (word) => `d${word}`),
  ...joining('em', AFTER_DE_AND_EM, (word) => `n${word}`),
  ...joining('a', `${ARTICLES} ${DISTANT}`, (word) => (word[0] === 'a' ? `à${word.slice(1)}` : `a${word}`)),
  ...joining('por', ARTICLES, (word) => `pel${word}`),
  ...joining('para', ARTICLES, (word) => `pr${word}`),
  ['comigo', ['com', 'mim']],
  ['contigo', ['com', 'ti']],
  ['consigo', ['com', 'si']],
  ['conosco', ['com', 'nós']],
  ['connosco', ['com', 'nós']],
  ['convosco', ['com', 'vós']],
]);

/** Nothing near `a` or `aquele` tells whether an accent was meant. */
export const UNACCENTED_CONTRACTIONS = new Map(Object.entries({ as: 'às', dai: 'daí' }));

// The words below are without accents, which a text may lack.
const BEFORE_VERB = /^(?:nao|nunca|ninguem|quem|eu|tu|nos|voce|eles?|elas?)$/;
const OBJECT_PRONOUN = /^(?:me|te|lhes?)$/;
const ARTICLE = /^(?:[oa]s?|uma?)$/;
/** What may follow the plural article besides a word in -s. */
const NUMERAL =
  /^[^a-z]|^(?:quatro|cinco|dez|cem|mil|vinte|eua)$|(?:onze|[eo]r?ze|inze|sete|oito|nove|trinta|[stv]enta)$/;
const AFTER_ARTICLE = /s$|^(?:de|em|que|tao|quase|ja|ainda|cerca)$/;
const FIRST_PLURAL = /(?:[aei]|^[sf]o|po)mos$/;
const NOUN_IN_MOS =
  /^(?:r[ae]|a|ga|pri|mi|ci)mos$|(?:ult|ox|[^f]in|[^d]iss|ec|set|ot|non|nt|git|rit|est|esc)imos$|[tp]remos$/;
const BEFORE_FUR = /^(?:os?|um|[dn]os?|de|sem|com|tem|[mts]eus?|muitos?|cujos?)$/;
/** What takes no feminine article, so that `pra` before it is `para` alone. */
const AFTER_PARA =
  /(?:[aeio]r|[^a]o|s)$|^[^a-z]|^(?:nao|mim|ti|si|el[ea]|voce|vc|quem?|ca|la|uma?|[oa]|es[st][ea]|onde|sempre)$/;
const TIME = /^\d\d?(?:h|:\d\d)/;
/** After these, a time has the article alone. */
const PREPOSITION = /^(?:entre|e|desde|ate|apos|para|sao|eram|com|tod[ao]s)$/;

const likelyIf = (holds: boolean): Homography => (holds ? 'likely' : 'no');
const sureIf = (holds: boolean): Homography => (holds ? 'sure' : 'no');

function pronounNos(before: string, after: string): Homography {
  if (FIRST_PLURAL.test(after) && !NOUN_IN_MOS.test(after)) return 'sure';
  if (BEFORE_VERB.test(before)) return likelyIf(!/[^m]os$/.test(after));
  return likelyIf(!AFTER_ARTICLE.test(after) && !NUMERAL.test(after));
}

/** `deste`, `desse` and `desses` are also forms of `dar`. */
function verbDar(before: string, after: string): Homography {
  if (before === 'tu' || OBJECT_PRONOUN.test(before)) return 'sure';
  const followsSubject = /^(?:nao|nunca|ja|que|se|eu|voce|ele|ela|)$/.test(before);
  return sureIf(followsSubject && (ARTICLE.test(after) || /^(?:certo|errado|conta|para)$/.test(after)));
}

const nounPelo = (before: string, after: string): Homography =>
  sureIf(BEFORE_FUR.test(before) && !/^(?:menos|outros?|que|qual|contrario)$/.test(after));

const TESTS = new Map<string, (before: string, after: string, isCapitalised: boolean) => Homography>([
  ['nos', pronounNos],
  [
    'consigo',
    (before, after) => likelyIf(/^(?:eu|nao|nunca|so|ja|nem)$/.test(before) || /[aei]r$/.test(after)),
  ],
  ['pelo', nounPelo],
  ['pelos', nounPelo],
  ['deste', verbDar],
  ['desse', verbDar],
  ['desses', verbDar],
  ['pra', (_, after) => sureIf(AFTER_PARA.test(after))],
  [
    'pro',
    (_, after, isCapitalised) =>
      sureIf(isCapitalised || /^(?:rata|forma|labore|bono|tempore|[^a-z\d]*)$/.test(after)),
  ],
  ['pros', (before, after) => sureIf(before === 'os' || after === 'e')],
  ['as', (before, after) => sureIf(PREPOSITION.test(before) || !(TIME.test(after) || after === 'vezes'))],
  ['dai', (_, after) => sureIf(/^(?:nos|me|lhes?|gracas)$/.test(after))],
]);

export const homography = (before: string, key: string, after: string, isCapitalised: boolean): Homography =>
  TESTS.get(key)?.(withoutAccents(before), withoutAccents(after), isCapitalised) ?? 'no';
