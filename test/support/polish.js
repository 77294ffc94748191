// A little Polish in NKJP's manner, and a dictionary for it in Morfologik's.
import { createWriter } from '../../src/annotated/formats/index.ts';

/** From `form/lemma/tag` with spaces between; `~` before a token joins it to the one before. */
export function sentenceOf(text) {
  const tokens = [];
  for (const item of text.split(' ')) {
    if (item[0] === '~') tokens.at(-1).noSpaceAfter = true;
    const [form, lemma, tag] = item.replace(/^~/, '').split('/');
    tokens.push({ form, lemma, tag });
  }
  return { tokens };
}

export function written(sentences, format, column) {
  const writer = createWriter(format, column);
  return writer(sentences) + writer.end();
}

const VERBS = ['czyta', 'pisa', 'śpiewa', 'gotowa', 'malowa', 'zna', 'kocha', 'bada'];
const NOUNS = ['dom', 'las', 'sklep', 'most', 'płot', 'młyn', 'ser', 'nos'];
const STOP = '~././interp';

export const corpus = () =>
  VERBS.flatMap((verb) =>
    NOUNS.flatMap((noun) => {
      const past = `${verb}ł/${verb}ć/praet:sg:m1:imperf`;
      const object = `${noun}/${noun}/subst:sg:acc:m3`;
      return [
        `${past} ~em/być/aglt:sg:pri:imperf:wok ${object} ${STOP}`,
        `on/on/ppron3:sg:nom:m1:ter:akc:npraep ${past} z/z/prep:inst:nwok ${noun}em/${noun}/subst:sg:inst:m3 ${STOP} ${STOP} ${STOP}`,
        `${past} ~by/by/qub ~m/być/aglt:sg:pri:imperf:nwok coś/coś/subst:sg:acc:n ${STOP}`,
      ].map(sentenceOf);
    }),
  );

const verbLines = (past, bound, lemma) => [
  `${past}\t${lemma}\tverb:praet:sg:m1.m2.m3:ter:imperf:nonrefl`,
  `${bound}em\t${lemma}\tverb:praet:sg:m1.m2.m3:pri:imperf:nonrefl`,
  `${past}bym\t${lemma}\tverb:pot:sg:m1.m2.m3:pri:imperf:nonrefl`,
];

export const DICTIONARY = [
  ...VERBS.flatMap((verb) => verbLines(`${verb}ł`, `${verb}ł`, `${verb}ć`)),
  ...verbLines('miał', 'miał', 'mieć'),
  ...verbLines('mógł', 'mogł', 'móc'),
  ...[...NOUNS, 'miał', 'węgieł'].flatMap((noun) => [
    `${noun}\t${noun}\tsubst:sg:acc:m3+subst:sg:nom:m3`,
    `${noun}em\t${noun}\tsubst:sg:inst:m3`,
  ]),
  'stołem\tstół\tsubst:sg:inst:m3',
  'coś\tcoś\tqub+subst:sg:acc:n2',
  'by\tby\tcomp+qub',
  'z\tz\tprep:gen.inst:nwok',
  '',
].join('\n');
