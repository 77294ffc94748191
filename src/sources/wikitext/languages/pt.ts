import type { Peek } from '../templates.ts';
import { fraction, measure } from './common.ts';
import { dayMonthYear } from './dates.ts';
import type { Wiki } from './wiki.ts';

const date = dayMonthYear({
  months: 'janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro'.split(
    ' ',
  ),
  between: ' de ',
});

const variants = (peek: Peek): string => (peek(2) ? '{1} ou {2}' : '{1}');

/** A name and its numeral. What follows them only completes the link, unless a comma announces it. */
function ruler(peek: Peek): string {
  const goesOn = /^(?:D\.|Dom|Dona)$/.test(peek(1)) || peek(2).endsWith(',');
  return goesOn ? '{1} {2} {3?}' : '{1} {2?}';
}

/** The years of a reign or a life, after a label such as `r.`. */
const years =
  (era: string) =>
  (peek: Peek): string =>
    `(${peek(1) && '{1} '}{2}${peek(3) && '–{3}'}${era})`;

export const pt: Wiki = {
  hiddenNamespaces: ['Ficheiro', 'Arquivo', 'Imagem', 'Categoria'],
  templates: {
    fmtn: '{1} {2?}',
    'séc|sec|século|seculo': 'século {1}',
    '-séc|-sec|-século': 'século {1} a.C.',
    '+séc|+sec|+século': 'século {1} d.C.',
    ac: '{1} a.C.',
    dc: '{1} d.C.',
    'pbpe|pepb|pbpe2|pepb2': variants,
    'japonês|versalete|pequeno|politônico|politónico|ilc': '{1}',
    langp: '({2})',
    lknb: ruler,
    nwrap: years(''),
    '-nwrap': years(' a.C.'),
    converter: measure,
    'fração|fracção': fraction,
    'dtlink|dtext|dataext|dni|dnibr|nascimento|morte|falecimento|data de nascimento|data de morte': date,
    'ca|ca.': 'c. {1}',
    'citação|citação2|quote2': '\n{citação|texto|1}\n',
    'carece de fontes2|carece de fontes/bloco|carece de fontes/bloco2': '{1?}',
    'carece de fontes|nota de rodapé|nre|harvref|ref|âncora|quem|quando|onde|esclarecer|ligação inativa': '',
    // The language of an external link.
    'pt|en|es|fr|de|it': '',
  },
  localTemplates: { data: date, 'd.': 'D. {1} {2?}', cor: '{2}', exp: '{^1}' },
};
