// A corpus of edited prose has no addresses, mentions or emoji. Training puts one example of each missing kind in
// the place of names and of punctuation, and tagging takes every token of that kind for the example.
import { areEntityTags } from '../../../annotated/entities.ts';
import { isSymbolClass } from '../../../annotated/tagset/roles.ts';
import type { Analyser } from '../../../morphology/analyser.ts';
import { kindOf, TOKEN_KINDS, type TokenKind } from '../../../text/token-kinds.ts';
import type { Examples } from '../../training/examples.ts';
import type { NeuralSettings } from './method.ts';

export const EXAMPLE_OF_KIND: Record<TokenKind, string> = {
  address: 'http://a.b',
  mention: '@a',
  hashtag: '#a',
  emoticon: ':-)',
};

/** With so many different tokens of a kind, a corpus shows how to tag them. */
const TELLING_FORMS = 25;

const ACRONYM = /^\p{Lu}{2,}$/u;

/** For each kind that the corpus lacks, a form of the corpus that is tagged as it should be. */
export function chooseStandIns(
  { forms, counts, tags }: Examples,
  analyser: Analyser,
): NeuralSettings['standIns'] {
  // No token of the web is an entity by its form.
  if (areEntityTags(tags)) return {};
  const commonest = (fits: (form: string) => boolean): string | undefined =>
    forms[forms.reduce((best, form, at) => (!(counts[at] <= counts[best]) && fits(form) ? at : best), -1)];
  const classOf = (form: string): string => analyser.tagset.classOf(tags[analyser.analyse(form).tags[0]]);
  const symbol = commonest((form) => !/\p{L}/u.test(form) && isSymbolClass(classOf(form)));
  // An acronym is a name that takes any case and number.
  const name = commonest((form) => ACRONYM.test(form) && !forms.includes(form.toLowerCase()));
  const all = {
    address: symbol ?? name,
    mention: name,
    hashtag: name,
    emoticon: symbol ?? commonest((form) => /^[.!]$/.test(form)),
  };
  const kinds = forms.map(kindOf);
  const missing = TOKEN_KINDS.filter(
    (kind) => all[kind] && kinds.filter((own) => own === kind).length < TELLING_FORMS,
  );
  return Object.fromEntries(missing.map((kind) => [kind, all[kind]]));
}
