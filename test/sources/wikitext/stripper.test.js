import { describe, expect, test } from 'vitest';
import { HalvecError } from '../../../src/base/errors.ts';
import { createStripper, isRedirect } from '../../../src/sources/wikitext/index.ts';

function check(title, cases, options = { language: 'pt' }) {
  const strip = createStripper(options);
  describe(title, () => {
    test.each(cases)('%j', (wikitext, prose) => expect(strip(wikitext)).toBe(prose));
  });
}

check('lines', [
  ['um\ndois\n\n\ntrês', 'um dois\ntrês'],
  ['\ufeff== A ==\r\num\r\ndois\r\n \r\ntrês\r\n', 'um dois\ntrês'],
  ['antes\n== Clima ==\ndepois\n<!-- c -->=== Chuva ===<ref>a\nb</ref>\nfim', 'antes\ndepois\nfim'],
  ['São:\n* um\n*# dois\n: três\nfim\n----\noutro', 'São:\num\ndois\ntrês\nfim\noutro'],
  ['um\n<!-- nota -->\ndois', 'um dois'],
  ['__NOTOC__ texto __SEMTDC__ a_b', 'texto a_b'],
  ['{{Info}}\n* 1990.\n* {{x}}', ''],
  ["'''''Porto''''' d'Ouro, ''d''''água'''", "Porto d'Ouro, d'água"],
]);

check('links', [
  ['os [[rio]]s de [[Lisboa (cidade)|Lisboa]]', 'os rios de Lisboa'],
  ['a [[Ficheiro:a.jpg|thumb|O [[rio]] e [http://a.pt b]]] b', 'a b'],
  ['a[[ imagem : x|y]][[Arquivo:x]][[File:x]][[Categoria:Rios|*]][[category:X]]b', 'a b'],
  ['a [[Immagine:Roma.JPG|thumb|Roma]] b', 'a b'],
  ['fim [[en:River]] [[Commons:Category:Rivers]] [[zh-min-nan:Hô]]', 'fim'],
  [
    '[[:en:River|rio]], [[wikt:mar]], [[:Categoria:Rios]], [[CSI: Miami]]',
    'rio, mar, Categoria:Rios, CSI: Miami',
  ],
  ['o [https://a.pt/x?y=1 sítio oficial] e [http://b.pt] [sic]', 'o sítio oficial e [sic]'],
  ['o [[httpd]] usa [[https|TLS]] e [[http://a.pt isto]]', 'o httpd usa TLS e isto'],
  ['Veja (https://a.pt/x) em http://b.pt/y.', 'Veja em.'],
]);

check('names from the header', [['α [[Κατηγορία:Β]] [[Tập_tin:c|d]] γ', 'α γ']], {
  language: 'el',
  fileNames: ['Tập tin'],
  categoryNames: ['Κατηγορία'],
});

check('tags and entities', [
  ['norte<br clear=all>sul<p>leste', 'norte sul\nleste'],
  ['mar<ref name=a/>sol<REF name="b">x <ref name=a /> {{y</REF >.', 'mar sol.'],
  ['a <math>\\frac{{x}}{y}}</math> b <syntaxhighlight lang=c>[[</syntaxhighlight> c', 'a b c'],
  ['a {{x|<nowiki>}}</nowiki>|<!-- }} -->|<math>}}</math>}} b', 'a b'],
  ["<nowiki>[[a]] ''b'' &amp;</nowiki> [[gato]]<nowiki/>s", "[[a]] ''b'' & gatos"],
  ['H<sub>2</sub>O, km<sup>2</sup>, 10<sup>−6</sup>, 1.<sup>o</sup>', 'H2O, km², 10⁻⁶, 1.º'],
  ['se a < b e c<d, então', 'se a < b e c<d, então'],
  ['a&nbsp; b&#10;c &eacute; &#xE3; &lt;b&gt; R&D &nada; in&shy;teiro', 'a b c é ã <b> R&D &nada; inteiro'],
]);

check('superscripts', [
  ['A arqueia<sup>[[AO 1990]]</sup> vive.', 'A arqueia vive.'],
  ['O rio<sup>[1]</sup>, a foz<SUP class=x>nota 2</SUP> e a vila<sup>a</sup>.', 'O rio, a foz e a vila.'],
  ['Em 1990<sup>[carece de fontes]</sup> a marca<sup>TM</sup> caiu.', 'Em 1990 a marca caiu.'],
  ['Em 1990<sup>nota</sup> a Silva Lt<sup>da</sup> fechou.', 'Em 1990 a Silva Ltda fechou.'],
  ['o 1<sup>o</sup>, a 2.<sup>a</sup>, os 3<sup>os</sup>, o 4<sup>º</sup>', 'o 1º, a 2.ª, os 3ºs, o 4º'],
  ['n<sup><u>o</u></sup> 5 da Prof.<sup>a</sup> M<sup>a</sup>', 'nº 5 da Prof.ª Mª'],
  ['21<sup>st</sup>, XIX<sup>e</sup>, M<sup>me</sup>, 2<sup>ο</sup>', '21st, XIXe, Mme, 2ο'],
  ["2<sup>''n''+1</sup>, e<sup>x</sup>, Ca<sup>2+</sup>, 10<sup>6,5</sup>", '2ⁿ⁺¹, eˣ, Ca²⁺, 10^6,5'],
  ['m{{sup|2}}, 5{{sup|a}}, km{{exp|3}}, 3{{e|&minus;8}}', 'm², 5ª, km³, 3×10⁻⁸'],
  ['mar<sup>aberto e 10<sup>2</sup> {{nowrap|a<sup>b}} c</sup>', 'mar aberto e 10² a b c'],
]);

check('the period of an abbreviation ends its sentence too', [
  [
    'Morreu em {{DC|70}}. Nasceu em {{AC|4}}, no {{-séc|I}}.',
    'Morreu em 70 d.C. Nasceu em 4 a.C., no século I a.C.',
  ],
  [
    "Foi em ''{{nowrap|44 [[a.C.]]}}''. Vive em [[Washington, D.C.]].",
    'Foi em 44 a.C. Vive em Washington, D.C.',
  ],
  ['Em {{DC|70}}? No {{séc|I}}. E [[depois]]...', 'Em 70 d.C.? No século I. E depois...'],
]);

check('tables', [
  ['a\n{| x\n|\n:{|\n| b\n|}\n\nc\n| {{d|}}\n|}\ne', 'a\ne'],
  ['a<table><tr><td><table><td>b</table>c</table>d', 'a\nd'],
  ['a\n{{início}}\n|-\n! b\n| c || d\n|}\ne', 'a\ne'],
  ['{{a|b=\n{|\n| c\n|}\n|}} d', 'd'],
]);

check('Portuguese templates', [
  ['Tem {{formatnum:4200}} casas do {{séc|XV}}.', 'Tem 4200 casas do século XV.'],
  ['{{Fmtn|12|km}} e {{fmtn| 7 }}.', '12 km e 7.'],
  ['do {{-séc|III}}, de {{AC|44|x}} a {{DC|14}}', 'do século III a.C., de 44 a.C. a 14 d.C.'],
  ['{{PBPE|trem|comboio}} ({{lang-en|[[a|train]]}}, {{lang|fr|2=x=y}})', 'trem ou comboio (train, x=y)'],
  ['{{nowrap|no {{séc|{{nobr|X}}}}}} {{x|{{{1|}}}}} fim', 'no século X fim'],
  ['em {{dtlink|25|4|1974}}', 'em 25 de abril de 1974'],
  ['Disse: {{citação|Olá.|autor}} E saiu.', 'Disse:\nOlá.\nE saiu.'],
  ['Surgiu no {{século|XVI}}.', 'Surgiu no século XVI.'],
  ['O {{ill|en|Tratado X|X Treaty}} caiu.', 'O Tratado X caiu.'],
  [
    'o {{ill|fr|Rio Y (França)||rio Y}}, {{ill|Ana|de|Anna}}, {{ill|sal|en|Salt|lt=sais}}',
    'o rio Y, Ana, sais',
  ],
  ['{{lknb|Afonso|I|de Portugal}} e {{lknb|Leão|III,|o Isauro}}', 'Afonso I e Leão III, o Isauro'],
  ['{{lknb|D.|João|II|de Portugal}} {{nwrap|r.|1481|1495}}', 'D. João II (r. 1481–1495)'],
  ['Dario {{-nwrap||550|486}}', 'Dario (550–486 a.C.)'],
  ['{{dtlink||4|1970}}; {{dtlink|||1970}}; {{dtlink|05|4}}', 'abril de 1970; 1970; 5 de abril'],
  ['{{dni|lang=br|2|março|1930|si}}, {{Data|1|1|2000}}', '2 de março de 1930, 1 de janeiro de 2000'],
  [
    'Roma {{langp|la|Urbs}} tem {{carece de fontes2|sete colinas|data=maio}}.',
    'Roma (Urbs) tem sete colinas.',
  ],
  ['a {{lang2|en}} b', 'a b'],
  ['a{{séc}}b {{constructor}}', 'a b'],
]);

check(
  'Polish templates',
  [
    ['{{link-interwiki|Jan Nowak (malarz)|tekst=Jana Nowaka|Q=Q1}}', 'Jana Nowaka'],
    ['Ma {{formatnum:1200}} lat{{r|a}}{{fakt}}. {{lang|en}}[[Plik:a|b]][[Kategoria:C]]', 'Ma 1200 lat.'],
    ['Pochodzi od {{ang.|web}}, czyli {{w języku|de|Netz}}.', 'Pochodzi od ang. web, czyli niem. Netz.'],
    ['({{Łac.|Cracovia}}, {{ros.}} Краков, {{W języku|xx|Kroke}})', '(łac. Cracovia, ros. Краков, Kroke)'],
    ['{{J|ru|Москва}} i {{K|en|the City}}', 'Москва i the City'],
    ['Ma {{fakt|dziesięć [[most]]ów|data=2020-01}}.', 'Ma dziesięć mostów.'],
    ['Ma most{{fakt|data=2020-01}} i port{{fakt|2009-05}}.', 'Ma most i port.'],
    ['od {{dts|3|05|1791}}, {{dts||2|1800}}, {{ułamek|1|2}}', 'od 3 maja 1791, luty 1800, 1/2'],
  ],
  { language: 'pl' },
);

check(
  'English templates',
  [
    ['{{convert|7|km2|acre}}, {{convert|1|to|2|C|F}}, {{cvt|6|ft|4|in|m}}', '7 km², 1 to 2 °C, 6 ft 4 in'],
    [
      'Also: {{ordered list|start=4| It is. | So is {{mvar|x}}.}} {{hlist|a|b}}',
      'Also:\nIt is.\nSo is x.\na, b',
    ],
    ['{{As of|2010|5}}, {{frac|1|3}} of {{chem|H|2|O}}', 'As of May 2010, 1/3 of H2O'],
    ['on {{dts|2010|5|1}} or {{data|1|5|2010}} then', 'on or then'],
  ],
  { language: 'en' },
);

check('what dropped markup leaves behind', [
  ['mar{{x}}sol<!-- y -->lua', 'mar sol lua'],
  ['Roma ({{IPA|a}}; {{b}}) é', 'Roma é'],
  ['Roma ({{a}}), capital', 'Roma, capital'],
  ['Ana ({{a}}; 1900, {{b}}) foi', 'Ana (1900) foi'],
  ['Roma (em latim: {{a}}; em grego: {{b}}) é', 'Roma é'],
  ['um, {{a}}, dois, {{b}}. Três <ref>c</ref> .', 'um, dois. Três.'],
  ['a palavra "{{a}}" e «{{b}}», diz "sim"<ref/>.', 'a palavra e, diz "sim".'],
  ['* {{a}} – sítio, {{b}}', 'sítio'],
]);

check('an unclosed bracket costs at most its paragraph', [
  ['a {{b|c\n|d\n\ne {{f}} g', 'a\ne g'],
  ['a [[b c\n\nd]] e', 'a b c\nd e'],
  ['a [[Ficheiro:b.png|thumb|c\n\nd', 'a\nd'],
  ['a<ref>b\n\nc<ref>d</ref> e', 'a\nc e'],
  ['a <!-- b\n\nc', 'a\nc'],
  ['a\n{|\n| b\n\nc\n{|\n| d\n|}\ne', 'a\nc\ne'],
  ['a [http://b.pt c\n\nd [e]', 'a c\nd [e]'],
  ['a <b c\n\nd > e', 'a <b c\nd > e'],
]);

test('nesting is refused past its limit, and the stripper stays usable', () => {
  const strip = createStripper({ language: 'pt' });
  const nested = (depth) => `${'{{nowrap|'.repeat(depth)}mar${'}}'.repeat(depth)}`;
  expect(() => strip(nested(1001))).toThrow(HalvecError);
  expect(strip(nested(1000))).toBe('mar');
});

test('redirects are known in any case', () => {
  const redirects = [
    '#REDIRECT [[A]]',
    ' #redirecionamento[[A]]',
    '#Patrz: [[A]]',
    '#PRZEKIERUJ [[A]]',
    '#tam [[A]]',
  ];
  expect(redirects.filter(isRedirect)).toEqual(redirects);
  expect(['#Tamanho [[A]]', '# [[A]]', 'Use #REDIRECT [[A]]'].filter(isRedirect)).toEqual([]);
});
