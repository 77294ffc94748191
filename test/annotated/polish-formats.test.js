import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readCorpus } from '../../src/annotated/read.ts';
import { runningText } from '../../src/annotated/running-text.ts';
import { textOf } from '../../src/annotated/sentence.ts';
import { dataPath, hasData } from '../support/data.js';
import { sentenceOf, written } from '../support/polish.js';
import { scratchFolder } from '../support/scratch.js';

const { file, path } = scratchFolder();
const read = async (contents) => (await readCorpus([file(contents)])).sentences;
const content = (sentences) => sentences.map(({ tokens, startsParagraph }) => ({ tokens, startsParagraph }));

describe.each(['xces', 'ccl', 'plain'])('%s', (format) => {
  const sentences = ['Ma/mieć/fin:sg:ter:imperf ~</</interp', '&/&/interp', 'no/no/qub'].map(sentenceOf);
  sentences[0].tokens[0].readings = [
    { lemma: 'mój', tag: 'adj:sg:nom:f:pos' },
    { lemma: 'mieć', tag: 'fin:sg:ter:imperf' },
  ];
  sentences[0].tokens[1].noSpaceAfter = sentences[0].startsParagraph = sentences[2].startsParagraph = true;
  const text = written(sentences, format);

  test('keeps lemmas, candidates, spacing and paragraphs', async () => {
    const corpus = await readCorpus([file(text)]);
    expect([corpus.format, corpus.language]).toEqual([format, 'pl']);
    expect(content(corpus.sentences)).toEqual(sentences);
  });

  test('reads the same as saved on Windows, or on one line', async () => {
    expect(content(await read(`\ufeff\r\n${text.replaceAll('\n', '\r\n')}`))).toEqual(sentences);
    if (format !== 'plain') expect(content(await read(text.replaceAll('\n', '')))).toEqual(sentences);
  });
});

const field = (name, inside) => `<f name="${name}">${inside}</f>`;
const string = (name, text) => field(name, `<string>${text}</string>`);
const lex = (lemma, name, values) =>
  `<fs type="lex">${string('base', lemma)}${field('ctag', `<symbol value="${name}"/>`)}${field('msd', values)}</fs>`;
const segment = (...fields) => `<seg><fs type="morph">${fields.join('\n')}</fs></seg>`;
const TEI = `<teiCorpus><TEI><text><body><p><s>${[
  segment(
    string('orth', 'dom'),
    field(
      'interps',
      lex(
        'dom',
        'subst',
        '<vAlt><symbol value="sg:nom:m3" xml:id="a"/><symbol value="sg:acc:m3" xml:id="b"/></vAlt>',
      ),
    ),
    field('disamb', '<fs><f name="choice" fVal="#b"/></fs>'),
  ),
  segment(
    string('orth', ':'),
    field('nps', '<binary value="true"/>'),
    field('interps', lex('', 'ign', '<symbol value=""/>')),
    field('disamb', `<fs>${string('interpretation', '::interp')}</fs>`),
  ),
].join('\n')}</s></p></body></text></TEI></teiCorpus>`;

test("TEI gives the chosen alternative, and a text's other layers are passed over", async () => {
  file(TEI, 'nkjp/010/ann_morphosyntax.xml');
  file('<teiHeader/>', 'nkjp/010/header.xml');
  const [{ tokens }] = (await readCorpus([path('nkjp')])).sentences;
  expect(tokens).toMatchObject(sentenceOf('dom/dom/subst:sg:acc:m3 ~:/:/interp').tokens);
  expect(tokens[0].readings).toHaveLength(2);
});

test('a folder of TEI hides no file of another folder', async () => {
  file(TEI, 'tei/ann_morphosyntax.xml');
  file(written([sentenceOf('no/no/qub')], 'xces'), 'own/extra.xml');
  expect((await readCorpus([path('tei'), path('own')])).sentences.map(textOf)).toEqual(['dom:', 'no']);
});

test('a DAG gives its chosen path, cut at eos', async () => {
  const rows = [
    [0, 1, 'miał', 'mieć', 'praet:sg:m1:imperf', '', '', '0.9', '', '', ''],
    [0, 2, 'miałem', 'miał', 'subst:sg:inst:m3', '', '', '0.1', '', '', ''],
    [1, 2, 'em', 'być', 'aglt:sg:pri:imperf:wok', '', '', '0.9', '', 'eos', ''],
    [2, 3, 'to', 'to', 'qub', '', '', '0.6', '', '', ''],
    [2, 3, 'to', 'to', 'pred', '', '', '0.4', '', '', '', 'disamb'],
  ];
  const sentences = await read(rows.map((row) => row.join('\t')).join('\n'));
  expect(written(sentences, 'wordtag')).toBe('miał_praet:sg:m1:imperf em_aglt:sg:pri:imperf:wok\nto_pred\n');
});

const xces = (token) => `<cesAna>\n<chunk type="s">\n<tok>${token}</tok></chunk></cesAna>`;
const QUB = '<lex><base>a</base><ctag>qub</ctag></lex>';
test.each([
  [xces(`<orth>a</orth>${QUB}`).slice(0, -9), ':3: the XML is broken or cut short'],
  [xces(`<orth>a</orth>${QUB}${QUB}`), ':3: no reading of "a" is chosen'],
  [xces(QUB), ':3: this token has no orth'],
  [xces('<orth>a</orth><lex/>'), ':3: this reading has no tag'],
  ['a\tspace\n\ta\tqub\nb\n', ':3: "b" is out of place'],
  ['0\t1\ta\ta\tqub\n2\t3\ta\ta\tqub\n', ':1: no chain of segments'],
  ['0\t1\ta\ta\tqub\n1\t1\ta\ta\tqub\n', ':2: "1\\t1\\ta\\ta\\tqub" is not an edge'],
])('a fault is named (%#)', (text, message) => expect(read(text)).rejects.toThrow(message));

test('UPOS, FEATS and LEMMA go to their own columns', () => {
  const [, , row] = written([sentenceOf('gatas/gato/NOUN|Gender=Fem|Number=Plur')], 'conllu', 'feats').split(
    '\n',
  );
  expect(row).toBe('1\tgatas\tgato\tNOUN\t_\tGender=Fem|Number=Plur\t_\t_\t_\t_');
});

describe.skipIf(!hasData)('real files', () => {
  test.each([
    ['krnnt.plain', 6344],
    ['morphodita.ccl.xml', 6337],
    ['wcrft2.ccl.xml', 6349],
  ])('%s spells the text that was tagged', async (name, count) => {
    const { sentences } = await readCorpus([dataPath(`tagged/polish-tagger-outputs/${name}`)]);
    expect(sentences.flatMap(({ tokens }) => tokens)).toHaveLength(count);
    const raw = readFileSync(dataPath('tagged/polish-tagger-outputs/raw.txt'), 'utf8');
    expect(runningText(sentences).text.replace(/\s/g, '')).toBe(raw.replace(/\s/g, ''));
  });

  test('TEI has a token for each seg, and a DAG a sentence for each eos', async () => {
    const [tei, dag, tagset] = ['ann_morphosyntax.xml', 'test.dag', 'tagset.cfg'].map((name) =>
      dataPath(`tagged/polish-formats/${name}`),
    );
    const { sentences } = await readCorpus([tei]);
    expect(sentences.flatMap(({ tokens }) => tokens)).toHaveLength(
      readFileSync(tei, 'utf8').match(/<seg /g).length,
    );
    expect(sentences.map(textOf).join()).not.toMatch(/ [,.]/);
    expect((await readCorpus([dag], { tagset })).sentences).toHaveLength(
      readFileSync(dag, 'utf8').match(/\teos/g).length,
    );
  });
});
