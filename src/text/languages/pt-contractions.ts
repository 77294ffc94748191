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
  ['convosco', ['com', 'vós']],
]);

const BEFORE_PRONOUN = /^(?:não|nunca|ninguém|quem|eu|tu|nós|você|eles?|elas?)$/;
/** What may follow the plural article besides a word in -s. */
const NUMERAL =
  /^[^a-zà-ú]|^(?:quatro|cinco|dez|cem|mil|vinte|eua)$|(?:onze|[eo]r?ze|inze|sete|oito|nove|trinta|[stv]enta)$/;
const AFTER_ARTICLE = /s$|^(?:de|em|que|tão|quase|já|ainda|cerca)$/;

export function isHomograph(before: string, key: string, after: string): boolean {
  if (key === 'nos') {
    return BEFORE_PRONOUN.test(before)
      ? !/[^m]os$/.test(after)
      : !AFTER_ARTICLE.test(after) && !NUMERAL.test(after);
  }
  if (key === 'consigo') return /^(?:eu|não|nunca|só|já|nem)$/.test(before) || /[aei]r$/.test(after);
  return /^pelos?$/.test(key) && /^(?:os?|um|dos?|nos?|de|sem|com|seus?)$/.test(before);
}
