import type { Peek } from '../templates.ts';
import type { Wiki } from './wiki.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

function asOf(peek: Peek): string {
  if (peek('alt')) return '{alt}';
  const month = MONTHS[Number(peek(2)) - 1] ?? '{2?}';
  return `${peek('lc') ? 'as' : 'As'} of {3?} ${month} {1}`;
}

export const en: Wiki = {
  hiddenNamespaces: [],
  templates: {
    'as of': asOf,
    'circa|c.': 'c. {1?}',
    'floruit|fl.': 'fl. {1?}',
    'quote|blockquote|cquote|quotation|bquote': '\n{text|quote|1}\n',
    val: (peek) => `{1}${peek('e') ? 'e{e}' : ''} {u|ul?}`,
    'flag|flagcountry|railgauge|track gauge|oldstyledate|keypress|vr': '{1}',
    // Wiktionary's links to words.
    't|t+|t-|l|m': '{2}',
    term: '{1}',
    w: '{2|1}',
    gloss: '({1})',
    angbr: '⟨{1}⟩',
    sic: '{1}{2?}',
    us$: 'US$ {1}',
    uss: 'USS {1}',
    hms: 'HMS {1}',
    ss: 'SS {1}',
    mv: 'MV {1}',
    ship: '{1} {2}',
    "'s": "'s",
    '\' "': '\'"',
    '" \'': '"\'',
    '-"': '"',
  },
};
