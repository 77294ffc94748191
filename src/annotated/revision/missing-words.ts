import type { TaggedToken } from '../sentence.ts';
import { isArticle, isConjunction, isVerb, PUNCTUATION } from './tagset.ts';

/** Quotation marks, brackets and dashes are left out: an article often stands before them. */
const PAUSE = /^[,.:;!?]$/;

const anyPair = (test: (token: TaggedToken, next: TaggedToken) => boolean) => (tokens: TaggedToken[]) =>
  tokens.some((next, index) => index > 0 && test(tokens[index - 1], next));

const isPreposition = (tag: string): boolean => tag === 'PREP' || tag === 'PREP+ART';

/** The five signs of a missing word, in the order of Fonseca and Rosa (2013). */
const RULES = {
  'unfinished-ending': (tokens: TaggedToken[]) => {
    const { tag = '' } = tokens.findLast(({ form }) => !/^(?:[.!?]|\.\.\.)$/.test(form)) ?? {};
    return isConjunction(tag) || isPreposition(tag) || isArticle(tag);
  },
  'article-before-verb': anyPair(
    ({ form, tag }, next) => isArticle(tag) && isVerb(next.tag) && form.toLowerCase() !== 'ao',
  ),
  'article-without-noun': anyPair(
    ({ tag }, next) =>
      isArticle(tag) && (isPreposition(next.tag) || isConjunction(next.tag) || PAUSE.test(next.form)),
  ),
  'comma-before-stop': anyPair(
    ({ form }, next) => form === ',' && next.form !== ',' && PAUSE.test(next.form),
  ),
  'doubled-punctuation': anyPair(
    ({ form, tag }, next) => tag === PUNCTUATION && form === next.form && form !== '' && !'!?'.includes(form),
  ),
};

export type MissingWordRule = keyof typeof RULES;
const NAMES = Object.keys(RULES) as MissingWordRule[];

/** The first rule by which a sentence seems to lack a word. */
export const missingWordRule = (tokens: TaggedToken[]): MissingWordRule | undefined =>
  NAMES.find((name) => RULES[name](tokens));
