import { parseTagset } from './definition.ts';

const ATTRIBUTES = {
  nmb: 'sg pl',
  cas: 'nom gen dat acc inst loc voc',
  gnd: 'm1 m2 m3 f n',
  per: 'pri sec ter',
  deg: 'pos com sup',
  asp: 'imperf perf',
  ngt: 'aff neg',
  acm: 'congr rec',
  acn: 'akc nakc',
  ppr: 'npraep praep',
  agg: 'agl nagl',
  vcl: 'nwok wok',
  dot: 'pun npun',
};

/** Classes that inflect alike, and what they take. */
const CLASSES = {
  'subst depr': 'nmb cas gnd',
  'num numcol': 'nmb cas gnd [acm]',
  adj: 'nmb cas gnd deg',
  adv: '[deg]',
  ppron12: 'nmb cas gnd per [acn]',
  ppron3: 'nmb cas gnd per [acn] [ppr]',
  siebie: 'cas',
  'fin bedzie impt': 'nmb per asp',
  aglt: 'nmb per asp vcl',
  praet: 'nmb gnd asp [agg]',
  winien: 'nmb gnd asp',
  'inf imps pcon pant': 'asp',
  'ger pact ppas': 'nmb cas gnd asp ngt',
  prep: 'cas [vcl]',
  qub: '[vcl]',
  brev: 'dot',
  'adja adjp adjc pred conj comp burk interj interp xxx ign': '',
};

const linesOf = (table: Record<string, string>): string[] =>
  Object.entries(table).flatMap(([names, items]) => names.split(' ').map((name) => `${name} ${items}`));

/** The tagset of the National Corpus of Polish. */
export const NKJP = parseTagset(
  ['[ATTR]', ...linesOf(ATTRIBUTES), '[POS]', ...linesOf(CLASSES)].join('\n'),
  'nkjp',
);
