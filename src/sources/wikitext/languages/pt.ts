import type { Peek } from '../templates.ts';
import { measure } from './common.ts';
import type { Wiki } from './wiki.ts';

const MONTHS =
  'janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro'.split(' ');

const variants = (peek: Peek): string => (peek(2) ? '{1} ou {2}' : '{1}');

function date(peek: Peek): string {
  const month = MONTHS[Number(peek(2)) - 1];
  return month ? `{1} de ${month} de {3}` : '';
}

export const pt: Wiki = {
  hiddenNamespaces: ['Ficheiro', 'Arquivo', 'Imagem', 'Categoria'],
  templates: {
    fmtn: '{1} {2?}',
    'séc|sec': 'século {1}',
    '-séc|-sec': 'século {1} a.C.',
    '+séc': 'século {1} d.C.',
    ac: '{1} a.C.',
    dc: '{1} d.C.',
    'pbpe|pepb|pbpe2|pepb2': variants,
    'japonês|versalete|pequeno|ilc': '{1}',
    converter: measure,
    'dtlink|dni|dnibr|morte|data de nascimento|data de morte': date,
    ca: 'c. {1}',
    'citação|citação2|quote2': '\n{citação|texto|1}\n',
  },
};
