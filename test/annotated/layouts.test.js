// The tagged files of other tools, none of which says how it is laid out.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readCorpus } from '../../src/annotated/read.ts';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';

const { file } = scratchFolder();
const read = async (contents, options, keys = ['form', 'tag']) =>
  (await readCorpus([file(contents)], options)).sentences.map(({ tokens }) =>
    tokens.map((token) => keys.map((key) => token[key])),
  );

const SENTENCES = [
  'Os ART o|gatos N gato|de PREP de|São_Paulo NPROP São_Paulo|dormem V dormir|; PU ;',
  '# SYM #|Vi V ver|1/2 NUM 1/2|, PU ,|na PREP+ART em|rua N rua|. PU .',
].map((line) => line.split('|').map((token) => token.split(' ')));
const PAIRS = SENTENCES.map((tokens) => tokens.map(([form, tag]) => [form, tag]));

const aLineEach = (write) =>
  SENTENCES.map((tokens, sentence) =>
    tokens.map((token, row) => `${write(token, row, sentence)}\n`).join(''),
  ).join('\n');
const inLines = (write) => SENTENCES.map((tokens) => tokens.map(write).join(' ')).join('\n');
const cell = (text) => (/[,;]/.test(text) ? `"${text}"` : text);
const tsv = aLineEach(([form, tag]) => `${form}\t${tag}`);

test.each([
  ...['/', '|', ';'].flatMap((mark) => [
    [`word${mark}TAG, a sentence a line`, inLines(([form, tag]) => form + mark + tag)],
    [`word${mark}TAG, a token a line`, aLineEach(([form, tag]) => form + mark + tag)],
  ]),
  [
    "a spreadsheet's semicolons",
    `Palavra;Classe\n${aLineEach(([form, tag]) => `${cell(form)};${tag}`).replace('\n\n', '\n;\n')}`,
  ],
  ["a spreadsheet's commas", aLineEach(([form, tag]) => `"${form}","${tag}"`).replace('\n\n', '\n"",""\n')],
  [
    'numbered sentences',
    `sentence_id,word,tag\n${aLineEach(([form, tag], _, sentence) => `${sentence},${cell(form)},${tag}`).replace('\n\n', '\n')}`,
  ],
  [
    'sentences named last',
    `tag\tword\tSentence #\n${aLineEach(([form, tag], row, sentence) => `${tag}\t${form}\t${row ? '' : `s${sentence}`}`).replace('\n\n', '\n')}`,
  ],
  [
    'offsets first',
    `# Source: Ana\n${aLineEach(([form, tag], row) => `${7 * row}\t${7 * row + 6}\t${form}\t${tag}`)}`,
  ],
  [
    'numbered tokens under comments',
    `# newdoc id = a\n# text = Os gatos\n# a note\n${aLineEach(([form, tag], row) => `${row + 1}\t${form}\t${tag}\t-\t${row ? '-' : 'ana'}`)}`,
  ],
  ...['palavra\tetiqueta', 'słowo\tznacznik', 'TOKEN\tPOS', 'Sana\tSanaluokka', 'ord\tordklass'].map(
    (heading) => [heading, `${heading}\n${tsv}`],
  ),
  ['the tag first', `Etiqueta\tPalavra\n${aLineEach(([form, tag]) => `${tag}\t${form}`)}`],
  ['-DOCSTART-', `-DOCSTART-\tO\n\n${tsv.replace('\n\n', '\n-DOCSTART-\tO\n')}`],
])('%s gives words and tags', async (_, contents) => {
  expect(await read(contents)).toEqual(PAIRS);
});

test.each([
  ['word_TAG_lemma', inLines((token) => token.join('_'))],
  ['word/TAG/lemma', aLineEach((token) => token.join('/'))],
  ['word|lemma|TAG', inLines(([form, tag, lemma]) => [form, lemma, tag].join('|'))],
  ["TreeTagger's columns", aLineEach((token) => token.join('\t'))],
  ["FreeLing's columns", aLineEach(([form, tag, lemma]) => `${form} ${lemma} ${tag} 0.98`)],
  ['named columns', `lemat\tznacznik\tsłowo\n${aLineEach((token) => token.toReversed().join('\t'))}`],
])('%s gives lemmas too', async (_, contents) => {
  expect(await read(contents, {}, ['form', 'tag', 'lemma'])).toEqual(SENTENCES);
});

test('a heading of several words is left out, though the tags are in lower case too', async () => {
  expect(await read('wyraz\tczęść mowy\nPies\tsubst\nszczeka\tfin\n')).toEqual([
    [
      ['Pies', 'subst'],
      ['szczeka', 'fin'],
    ],
  ]);
});

test('a numbered sentence may be of one token', async () => {
  const sentences = await read('1\tSim\tADV\n1\tEle\tPRON\n2\tveio\tV\n3\tcá\tADV\n');
  expect(sentences.map(({ length }) => length)).toEqual([1, 3]);
});

test("TreeTagger's <unknown> is no lemma", async () => {
  expect(await read('Gatos\tN\tgato\nmiam\tV\t<unknown>\n', {}, ['lemma'])).toEqual([
    [['gato'], [undefined]],
  ]);
});

test("of CoNLL-2003's columns the entities are read, or with xpos the parts of speech", async () => {
  const contents = '-DOCSTART- -X- -X- O\n\nAna NNP B-NP B-PER\nsings VBZ B-VP O\n. . O O\n';
  expect((await read(contents, {}, ['tag'])).flat(2)).toEqual(['B-PER', 'O', 'O']);
  expect((await read(contents, { column: 'xpos' }, ['tag'])).flat(2)).toEqual(['NNP', 'VBZ', '.']);
});

test.each([
  ['palavra\tN\nde\tPREP\nhonra\tN\n', 3],
  ['Słowo\tsubst:sg:nom:n\nhonoru\tsubst:sg:gen:m3\n.\tinterp\n', 3],
  ['Nie\tqub\nwiem\tfin:sg:pri:imperf\n.\tinterp\n', 3],
  ['Forma\tN\t_\nbela\tADJ\t_\n', 2],
  ['a_b_N c_d_N', 2],
  ['O_DET|Case=Nom mar_NOUN|Case=Nom', 2],
])('no token of %j is lost', async (contents, count) => {
  expect((await read(contents, { tagset: 'none' }))[0]).toHaveLength(count);
});

test.each([
  ['Os_ART_o gatos_N_gato dormem_V\n', /:1: the token "dormem_V" is unlike.*word_TAG_lemma/],
  ['Ana|NPROP|B-PER mora|V|O cá|ADV|O\n', /:1: .*two fields after the word.*word\|TAG/],
  ['Casas_N_CASA velhas_ADJ_VELHO\n', /:1: .*two fields after the word/],
  ['Os/ART gatos/N dormem\n', /:1: the token "dormem" has no tag.*word\/TAG/],
  ['Ana NNP B-NP B-PER\nsings B-VP O\n. . O O\n', /:2: .* has 3 columns. Give it the 4/],
  ['\tART\n\tN\n', /this is not a tagged corpus/],
  ['sentence,tag\n1,ART\n1,N\n', /:1: this is not a tagged corpus/],
  ['O mar é azul\nO céu é alto\n', /:1: this is not a tagged corpus/],
  ['id,text\n1,Gostei muito.\n2,Não gostei.\n', /:1: this is not a tagged corpus/],
])('a fault in %j is named', (contents, message) => expect(read(contents)).rejects.toThrow(message));

describe.skipIf(!hasData)('real corpora of entities', () => {
  test.each([
    ['uner-bosque-test.iob2', /^\d+\t([^\t]*)\t([^\t]*)/gm],
    ['lener-test.conll', /^(\S+) (\S+)/gm],
  ])('%s gives every token', async (name, row) => {
    const contents = readFileSync(dataPath(`tagged/entities/${name}`), 'utf8');
    const expected = contents
      .split(/\n\s*\n/)
      .map((block) => [...block.matchAll(row)].map((match) => match.slice(1)))
      .filter(({ length }) => length > 0);
    expect(JSON.stringify(await read(contents)) === JSON.stringify(expected)).toBe(true);
  });
});
