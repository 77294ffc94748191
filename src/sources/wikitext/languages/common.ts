import type { Peek } from '../templates.ts';
import type { Wiki } from './wiki.ts';

const RANGE_WORDS = /^(?:to|and|or|by|a|e|ou|até|do|x|×|-|–|\+\/-|±)(?=$|\(-\)$)/;
const UNITS = new Map(
  Object.entries({
    km2: 'km²',
    m2: 'm²',
    km3: 'km³',
    m3: 'm³',
    sqmi: 'sq mi',
    sqft: 'sq ft',
    C: '°C',
    F: '°F',
  }),
);

/** The measure as the author wrote it, without the conversion that follows it on the page. */
export function measure(peek: Peek): string {
  const unit = (position: number): string => UNITS.get(peek(position)) ?? `{${position}?}`;
  const joint = RANGE_WORDS.exec(peek(2))?.[0];
  if (joint) return `{1}${'-–'.includes(joint) ? '–' : ` ${joint} `}{3} ${unit(4)}`;
  // Feet and inches, pounds and ounces.
  if (/^\d/.test(peek(3)) && /^(?:in|oz|lb)$/.test(peek(4))) return '{1} {2} {3} {4}';
  return `{1} ${unit(2)}`;
}

export function fraction(peek: Peek): string {
  if (peek(3)) return '{1} {2}/{3}';
  return peek(2) ? '{1}/{2}' : '1/{1}';
}

const isLanguageCode = (text: string): boolean => /^[a-z]{2,3}(?:-[a-z]+)*$/.test(text);

/** A link to a page that only another wiki has. Some wikis give the language first, and others the title. */
const interlanguageLink = (peek: Peek): string =>
  isLanguageCode(peek(1)) && peek(2) && !isLanguageCode(peek(2)) ? '{lt|4|2}' : '{lt|1}';

/** All the numbered arguments, parted by `between`. */
const items =
  (between: string, around = '') =>
  (peek: Peek): string => {
    const given: string[] = [];
    while (peek(given.length + 1)) given.push(`{${given.length + 1}}`);
    return given.length > 0 ? around + given.join(between) + around : '';
  };

/** MediaWiki's own names, and the templates that most wikis have copied from the English one. */
export const common: Wiki = {
  hiddenNamespaces: ['File', 'Image', 'Category'],
  templates: {
    'formatnum:|nowrap|nobr|small|smaller|big|larger|large|sc|smallcaps|em|strong|sub|abbr|mvar': '{1}',
    sup: '{^1}',
    e: '×10{^1}',
    'lang-*|unicode|polytonic|nihongo|nihongo2|vanchor|linktext|tooltip|nts|chem2': '{1}',
    'ill|illm|interlanguage link|interlanguage link multi': interlanguageLink,
    'lang|langx|rtl-lang|script': '{2|text?}',
    'color|colour': '{2}',
    sortname: '{1} {2}',
    'transl|transliteration': '{3|2}',
    'ordered list|bulleted list|unbulleted list': items('\n', '\n'),
    hlist: items(', '),
    marker: '{name}',
    'convert|cvt': measure,
    'frac|sfrac|fraction': fraction,
    chem: '{1}{2?}{3?}{4?}{5?}{6?}{7?}{8?}',
    'nbsp|thinsp|spaces': ' ',
    'ndash|en dash': '–',
    'mdash|mdashb|em dash': '—',
    'snd|spnd|spaced ndash|spaced en dash': ' – ',
    "'": "'",
    '=': '=',
    // Notes and marks, which leave no hole.
    'sfn|sfnp|sfnm|efn|refn|rp|citation needed|cn|fact|clarify|when|who|dead link|anchor|flagicon|clear|clr':
      '',
  },
};
