import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWriter } from '../../src/annotated/formats/index.ts';
import { WRITTEN_FORMATS } from '../../src/annotated/formats/names.ts';
import { readCorpus } from '../../src/annotated/read.ts';
import { textOf } from '../../src/annotated/sentence.ts';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';
import { treebank } from '../support/treebank.js';

const { file, path } = scratchFolder();
const read = (contents, options) => readCorpus([file(contents)], options);
const pairs = (sentences) => sentences.map(({ tokens }) => tokens.map(({ form, tag }) => [form, tag]));

describe('every format', () => {
  const form = fc.constantFrom('mar', 'a_b', '_', '#', '"', '1', '<', 'é', '😀', '1-2', '');
  const token = fc.record({ form, tag: fc.constantFrom('N', 'PREP+ART', 'subst:sg', ',') });
  const corpus = fc.array(fc.record({ tokens: fc.array(token, { minLength: 1 }) }), { minLength: 1 });

  test.each(WRITTEN_FORMATS)('%s reads back what it wrote', (from) =>
    fc.assert(
      fc.asyncProperty(corpus, async (sentences) => {
        const writer = createWriter(from);
        expect(
          pairs((await read(writer(sentences) + writer.end(), { from, tagset: 'none' })).sentences),
        ).toEqual(pairs(sentences));
      }),
      { numRuns: 40 },
    ),
  );

  const clean = [
    [
      ['O', 'ART'],
      ['mar', 'N'],
    ],
    [
      ['"', 'PU'],
      ['Sim', 'ADV'],
    ],
  ];
  test.each([
    ['wordtag', 'O_ART mar_N\n"_PU Sim_ADV\n'],
    ['wordtag', '\ufeff\r\n O_ART \t mar_N \r\n\r\n"_PU Sim_ADV'],
    ['wordtag', gzipSync('O_ART mar_N\r"_PU Sim_ADV\r')],
    ['wordtag-lines', 'O_ART\nmar_N\n\n\n"_PU\nSim_ADV'],
    ['wordtag-lines', '<p id=1>\n<s>\nO_ART\nmar_N\n<s>\n"_PU\nSim_ADV\n</s>\n</s>\n'],
    ['tsv', 'O\tART\nmar\tN\n\n"\tPU\nSim\tADV\n'],
    ['tsv', 'Word\tTag\r\nO\tART\t\r\nmar\tN\r\n\t\r\n""""\tPU\r\n"Sim"\t"ADV"\r\n'],
    ['tsv', 'O ART\nmar  N\n\n" PU\nSim ADV\n'],
    ['conllu', treebank('O/ART mar/N\n"/PU Sim/ADV').trim().replaceAll('\n', '\r\n')],
  ])('%s is recognised as people save it (%#)', async (format, contents) => {
    const corpus = await read(contents);
    expect([corpus.format, pairs(corpus.sentences)]).toEqual([format, clean]);
  });
});

describe('CoNLL-U', () => {
  const source = [
    '# newdoc id = a',
    '# text = Vi-o lá',
    '1-2\tVi-o\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No',
    '1\tVi\tver\tVERB\tv\tMood=Ind\t0\troot\t_\t_',
    '2\to\tele\tPRON\tp\t_\t1\tobj\t_\t_',
    '2.1\tvi\tver\tVERB\t_\t_\t_\t_\t1:conj\t_',
    '3\t,\t,\tPUNCT\tpu\t_\t1\tpunct\t_\tGloss=x',
    '4\t10 000\t_\tNUM\tn\t_\t1\tobj\t_\t_',
    '\n',
  ].join('\n');

  test('gives words, multiword tokens and spacing from the chosen column', async () => {
    const tags = async (column) =>
      (await read(source, { column })).sentences[0].tokens.map(({ tag }) => tag).join(' ');
    expect([await tags(), await tags('xpos'), await tags('feats')]).toEqual([
      'VERB PRON PUNCT NUM',
      'v p pu n',
      'VERB|Mood=Ind PRON PUNCT NUM',
    ]);
    expect(textOf((await read(source)).sentences[0])).toBe('Vi-o, 10 000');
  });

  test('is written again with only the tags changed', async () => {
    const { sentences } = await read(source, { column: 'xpos' });
    sentences[0].tokens[2].tag = 'new';
    expect(createWriter('conllu', 'xpos')(sentences)).toBe(source.replace('\tpu\t', '\tnew\t'));
  });

  test('a word with a space stays one token in word_TAG', async () => {
    const written = createWriter('wordtag')((await read(source)).sentences);
    expect((await read(written)).sentences[0].tokens.at(-1).form).toBe('10\u00a0000');
  });
});

test.each([
  ['O_ART mar_N\nO_ART mar azul_ADJ\n', {}, /:2: the token "mar" has no tag/],
  ['O_ART\nmar_\nazul_ADJ\n', {}, /:2: the token "mar_" has no tag/],
  ['O\tART\nmar\nazul\tADJ\n', {}, /:2: "mar" has no tag/],
  ['O\tART\nmar\tN\tx\nazul\tADJ\n', {}, /:2: .* has 3 columns/],
  [treebank('O/ART mar/N é/V').replace('mar\t_\t', 'mar\t'), {}, /:2: .* 10 columns .* has 9/],
  [treebank('O/ART mar/N\nO/ART').replace('\n\n', '\n'), {}, /:3: wanted word 3.*blank line/],
  [treebank('O/ART mar/N').replace('\tART\t', '\t_\t'), {}, /:1: this word has no UPOS tag/],
  [treebank('O/ART do=de/P+o/ART').replace(/3\to.*\n/, ''), {}, /:2: the sentence ends before/],
  [treebank('O/ART mar/N'), { column: 'xpos' }, /the XPOS column is empty/],
  ['\nO mar é azul.\n', {}, /:2: this is not a tagged corpus/],
  [' \n', {}, /empty/],
  [Buffer.from('O_ART\né_V\n', 'latin1'), {}, /:2: .*`encoding`/],
])('a fault is named (%#)', (contents, options, message) =>
  expect(read(contents, options)).rejects.toThrow(message),
);

test('a folder is read in order of name, without its README', async () => {
  file('Read me.', 'folder/README');
  file('rio_N', 'folder/b.txt');
  file('mar\tN', 'folder/a.tsv');
  expect(pairs((await readCorpus([path('folder')])).sentences)).toEqual([[['mar', 'N']], [['rio', 'N']]]);
});

describe.skipIf(!hasData)('real treebanks', () => {
  test.each([
    ['pt_bosque', 'pt'],
    ['en_ewt', 'en'],
  ])('%s survives byte for byte', async (name, language) => {
    const source = dataPath(`tagged/ud/${name}-ud-dev.conllu`);
    const corpus = await readCorpus([source]);
    expect(corpus.language).toBe(language);
    expect(createWriter('conllu')(corpus.sentences) === readFileSync(source, 'utf8')).toBe(true);
    const stated = corpus.sentences.map(({ conllu }) =>
      conllu.find((line) => line.startsWith('# text = ')).slice(9),
    );
    expect(corpus.sentences.map(textOf)).toEqual(stated.map((text) => text.replace(/\s/g, ' ')));
  });
});
