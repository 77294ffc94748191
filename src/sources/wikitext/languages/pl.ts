import type { Peek } from '../templates.ts';
import { fraction } from './common.ts';
import { dayMonthYear } from './dates.ts';
import type { Wiki } from './wiki.ts';

const date = dayMonthYear({
  months:
    'styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień'.split(
      ' ',
    ),
  monthsAfterDay:
    'stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia'.split(
      ' ',
    ),
  between: ' ',
});

/** The abbreviated name of each language, by its code. It names a template too. */
const LANGUAGES = new Map(
  (
    'af:afr. am:amh. ar:arab. arc:aram. az:azer. be:biał. bg:bułg. bn:beng. bo:tyb. br:bret. bs:bośn. ca:kat. ' +
    'cs:cz. csb:kaszub. cy:wal. da:duń. de:niem. dsb:dolnołuż. el:gr. en:ang. eo:esp. es:hiszp. et:est. eu:bask. ' +
    'fa:pers. fi:fiń. fo:far. fr:fr. ga:irl. gd:gael. grc:stgr. he:hebr. hr:chorw. hsb:górnołuż. hu:węg. ' +
    'hy:orm. id:indonez. is:isl. it:wł. ja:jap. ka:gruz. kk:kaz. ko:kor. ky:kirg. la:łac. lb:luks. lt:lit. ' +
    'lv:łot. mk:mac. mn:mong. ms:malaj. mt:malt. nl:niderl. no:norw. pl:pol. pt:port. ro:rum. ru:ros. sa:skt. ' +
    'sk:słow. sl:słoweń. sq:alb. sr:serb. sv:szw. tg:tadż. th:taj. tr:tur. tt:tatar. uk:ukr. uz:uzb. vi:wiet. ' +
    'yi:jid. zh:chiń.'
  )
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

function inLanguage(peek: Peek): string {
  const name = LANGUAGES.get(peek(1).toLowerCase().split('-')[0]);
  return name ? `${name} {2?}` : '{2}';
}

/** The words in doubt, if they are given. Older pages give the day of the doubt in their place. */
const doubted = (peek: Peek): string => (/^\d{4}-\d\d(?:-\d\d)?$/.test(peek(1)) ? '' : '{1?}');

export const pl: Wiki = {
  hiddenNamespaces: ['Plik', 'Grafika', 'Kategoria'],
  templates: {
    ...Object.fromEntries([...LANGUAGES.values()].map((name) => [name, `${name} {1?}`])),
    'w języku': inLanguage,
    'j|k': '{2|1}',
    'link-interwiki': '{tekst|pl|1}',
    fakt: doubted,
    'xlat|kapitaliki': '{1}',
    ułamek: fraction,
    'cytat|cytatd': '\n{treść|1}\n',
    'r|odn|uwaga|flaga|według kogo|kto|kiedy|gdzie|który|czyim|doprecyzuj|styl|wątpliwe|martwy link': '',
  },
  localTemplates: { dts: date, u: '' },
};
