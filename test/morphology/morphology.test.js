import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { readLexicon } from '../../src/annotated/lexicon/read.ts';
import { readCorpus } from '../../src/annotated/read.ts';
import { runningText } from '../../src/annotated/running-text.ts';
import { corpusReanalyse } from '../../src/index.ts';
import { Lemmatiser } from '../../src/morphology/lemmatiser.ts';
import { learnConventions } from '../../src/segmentation/learn.ts';
import { Segmenter } from '../../src/segmentation/segmenter.ts';
import { prepare } from '../../src/taggers/training/prepared-corpus.ts';
import { halvec } from '../support/cli.js';
import { dataPath, hasData } from '../support/data.js';
import { corpus, DICTIONARY, sentenceOf, written } from '../support/polish.js';
import { scratchFolder } from '../support/scratch.js';

const { file, path } = scratchFolder();
const dictionary = file(DICTIONARY);
const lexicon = await readLexicon(dictionary);
const rare = [
  'kotem/kot/subst:sg:inst:m2',
  'lwem/lew/subst:sg:inst:m2',
  'rakiem/rak/subst:sg:inst:m2',
  'ptakiem/ptak/subst:sg:inst:m2',
  'szybko/szybko/adv:pos',
  'most/most/subst:sg:nom:m3',
];
const sentences = [...corpus(), ...rare.map(sentenceOf)];
const [listed, alone] = [{ lexicon }, {}].map((language) => prepare(sentences, language).analyser);
const candidates = (analyser, form) => analyser.analyse(form).tags.map((tag) => analyser.tags[tag]);

describe('the analyser', () => {
  test('unites the dictionary and the corpus, the likeliest first', () => {
    expect(candidates(listed, 'Las').slice(0, 2)).toEqual(['subst:sg:acc:m3', 'subst:sg:nom:m3']);
    expect(candidates(listed, 'stołem')[0]).toBe('subst:sg:inst:m3');
    expect(candidates(listed, 'szybko')[0]).toBe('adv:pos');
  });

  test('guesses from the suffix, and has an answer for anything', () => {
    expect(candidates(listed, 'smokiem')[0]).toBe('subst:sg:inst:m2');
    for (const form of ['', '§', '12', '__proto__'])
      expect(alone.analyse(form).probabilities.reduce((sum, share) => sum + share)).toBeCloseTo(1);
  });

  test.each(rare)('leaves %s out as a corpus without it would', (text) => {
    const [{ form, tag }] = sentenceOf(text).tokens;
    const others = sentences.filter(({ tokens }) => tokens.length > 1 || tokens[0].form !== form);
    const { analyser } = prepare(sentences, { lexicon }, others);
    expect(listed.analyseWithout(form, listed.tags.indexOf(tag))).toEqual(analyser.analyse(form));
  });

  test('says which readings the dictionary lacks', () => {
    const readings = [
      ['stołem', 'subst:sg:inst:m3'],
      ['kotem', 'subst:sg:inst:m2'],
      ['.', 'interp'],
      ['las', 'qub'],
    ];
    expect(readings.map((reading) => listed.lacksReading(...reading))).toEqual([false, true, false, true]);
    expect(readings.map((reading) => alone.lacksReading(...reading))).toEqual([true, false, false, true]);
  });

  test("refuses another tagset's dictionary", () => {
    expect(() => prepare([sentenceOf('mar/mar/N')], { lexicon })).toThrow(
      'the dictionary shares no tag and no word with the corpus',
    );
  });
});

test.each([
  [listed, 'Miał', 'praet:sg:m1:imperf', 'mieć'],
  [listed, 'miał', 'subst:sg:acc:m3', 'miał'],
  [listed, 'stołem', 'subst:sg:inst:m2', 'stół'],
  [listed, 'Lwem', 'subst:sg:inst:m2', 'lew'],
  [listed, 'smokiem', 'subst:sg:inst:m2', 'smok'],
  [alone, 'biegał', 'praet:sg:m1:imperf', 'biegać'],
  [alone, 'xyz', 'qub', 'xyz'],
])('the lemma follows the tag (%#)', (analyser, form, tag, lemma) => {
  expect(new Lemmatiser(analyser).lemmaOf(form, tag)).toBe(lemma);
});

describe('segmentation', () => {
  const cutter = (analyser, taught = sentences) => {
    const segmenter = new Segmenter(learnConventions(taught, 'pl', analyser), 'pl', analyser);
    return (text) => segmenter.segment(text, 0).sentences.flatMap(({ tokens }) => tokens);
  };
  const spelt = (tokens) => tokens.map(({ form }) => form).join(' ');

  test.each([
    ['Mogłem, MÓGŁBYM...', 'Mogł em , MÓGŁ BY M . . .'],
    ['Wczoraj miałem worek z miałem', 'Wczoraj miał em worek z miałem'],
    ['stołem węgiełem', 'stołem węgiełem'],
  ])('cuts %s by the dictionary and the context', (text, expected) => {
    const tokens = cutter(listed)(text);
    expect(spelt(tokens)).toBe(expected);
    expect(tokens.map(({ start, end }) => text.slice(start, end)).join(' ')).toBe(expected);
  });

  test('needs no dictionary, or no examples', () => {
    expect(spelt(cutter(alone)('biegałem biegałbym z kotem'))).toBe('biegał em biegał by m z kotem');
    expect(spelt(cutter(listed, [sentences[1]])('mogłem'))).toBe('mogł em');
  });

  test.skipIf(!hasData)(
    'finds the segments of NKJP, even with no dictionary',
    async () => {
      const { sentences: all } = await readCorpus([dataPath('tagged/nkjp/part1.xml')]);
      const taught = all.filter((_, index) => index % 10 > 0);
      const cut = cutter(prepare(taught, {}).analyser, taught);
      const { text, placed } = runningText(
        all.filter((_, index) => index % 10 === 0).map(({ tokens }) => ({ tokens, startsParagraph: true })),
      );
      const ends = new Map(cut(text).map(({ start, end }) => [start, end]));
      const found = placed.flat().filter(({ start, end }) => ends.get(start) === end);
      expect(found.length / placed.flat().length).toBeGreaterThan(0.997);
      expect(spelt(cut('Coś ty zrobił? Coś się stało, gdybyście chcieli.'))).toBe(
        'Co ś ty zrobił ? Coś się stało , gdyby ście chcieli .',
      );
    },
    180_000,
  );
});

test('reanalysis gives candidates, marks unlisted readings and spares tokens that are cut otherwise', async () => {
  const odd = sentenceOf(
    'las/las/subst:sg:acc:m3 kotem/kot/subst:sg:inst:m2 z/z/prep:gen:nwok ~lasu/las/subst:sg:gen:m3',
  );
  const output = path();
  const result = await corpusReanalyse({
    inputs: [file(written([odd, ...corpus()], 'plain'))],
    lexicon: dictionary,
    output,
  });
  // The dictionary also lacks `on`, which 64 sentences have.
  expect(result).toMatchObject({ unlisted: 1 + 64, resegmented: 2 });
  const [{ tokens }] = (await readCorpus([output])).sentences;
  expect(tokens).toMatchObject(odd.tokens);
  expect(tokens.map(({ readings }) => readings?.map(({ tag }) => tag))).toEqual([
    ['subst:sg:acc:m3', 'subst:sg:nom:m3'],
    ['ign', 'subst:sg:inst:m2'],
    undefined,
    undefined,
  ]);
});

describe('a model', () => {
  const model = path();
  const run = (...args) => {
    const { status, stdout, stderr } = halvec(args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  beforeAll(() => {
    const compiled = path();
    run('lexicon', dictionary, '-o', compiled);
    run('train', file(written(corpus(), 'xces')), '--lexicon', compiled, '--method', 'maxent', '-o', model);
  }, 60_000);

  test.each(['xces', 'ccl', 'plain'])(
    'carries its dictionary, writes %s and tags it anew',
    async (format) => {
      const output = path(format === 'xces' ? 'out.xml' : `out.${format}`);
      run('tag', model, file('Miałem dom.\n\nZnałem las.'), '-o', output);
      const [first, second] = (await readCorpus([output], { from: format })).sentences;
      expect(first.tokens).toEqual(
        sentenceOf(
          'Miał/mieć/praet:sg:m1:imperf ~em/być/aglt:sg:pri:imperf:wok dom/dom/subst:sg:acc:m3 ~././interp',
        ).tokens,
      );
      expect(second.startsParagraph).toBe(true);
      const tagged = readFileSync(output, 'utf8');
      expect(run('tag', model, file(tagged.replace('mieć', 'x').replace('acc', 'nom')))).toBe(tagged);
    },
  );

  test('trained on FEATS fills UPOS, FEATS and LEMMA', () => {
    const nouns = ['gat', 'pat', 'rat', 'lob', 'urs'].map((stem) =>
      sentenceOf(`as/o/DET|Number=Plur ${stem}as/${stem}o/NOUN|Gender=Fem|Number=Plur`),
    );
    const features = path();
    run(
      'train',
      file(written(nouns, 'conllu', 'feats')),
      '--column',
      'feats',
      '--method',
      'maxent',
      '-o',
      features,
    );
    expect(run('tag', features, file('as pombas'), '--to', 'conllu')).toContain(
      '2\tpombas\tpombo\tNOUN\t_\tGender=Fem|Number=Plur\t',
    );
  });
});
