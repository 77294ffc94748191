// Entities, features and errors, on cases worked on paper.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { score } from '../../src/index.ts';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const { file, path } = scratchFolder();
const scoreOne = async (gold, system, options) =>
  (await score({ gold: file(gold), systems: [file(system)], errors: true, ...options })).systems[0];
const kindsOf = ({ errors }) => errors.map(({ kind, gold, given, count }) => [kind, gold, given, count]);

describe('entities', () => {
  const tagged = (tags) => `${tags.replace(/[^\s|]+/g, 'w_$&').replaceAll(' | ', '\n')}\n`;

  test.each([
    ['the same', 'B-X I-X O', 'B-X I-X O', 1, 1],
    ['one that ends early is wrong', 'B-X I-X O B-Y', 'B-X O O B-Y', 1 / 2, 1 / 2],
    ['so is one of another type', 'B-X O B-Y O', 'B-Y O B-Y B-Y', 1 / 3, 1 / 2],
    ['an I after O starts one', 'O B-X I-X', 'O I-X I-X', 1, 1],
    ['so does an I of another type', 'B-X B-Y', 'B-X I-Y', 1, 1],
    ['and that cuts one short', 'B-X I-X I-X', 'B-X I-Y I-X', 0, 0],
    ['two are not one', 'B-X B-X O B-X', 'B-X I-X O B-X', 1 / 2, 1 / 3],
    ['a sentence ends one', 'O B-X | B-X O', 'O B-X | I-X O', 1, 1],
    ['IOB1 against BIOES', 'I-X B-X I-X O I-Y', 'S-X B-X E-X O S-Y', 1, 1],
    ['an E ends one', 'B-X I-X I-X', 'B-X E-X I-X', 0, 0],
    ['none found', 'B-X O', 'O O', 0, 0],
  ])('%s', async (_, gold, system, precision, recall) => {
    const { entities } = await scoreOne(tagged(gold), tagged(system));
    const f1 = precision && (2 * precision * recall) / (precision + recall);
    expect(entities).toEqual({ precision, recall, f1: expect.closeTo(f1, 12) });
  });

  const GOLD = 'Ana_B-PER Lima_I-PER viu_O Rui_B-PER\nem_O Braga_B-LOC e_O Faro_B-LOC ontem_O\n';
  const SYSTEM = 'Ana_B-PER Lima_O viu_O Rui_B-PER\nem_O Braga_B-PER e_O Faro_O ontem_B-DAY\n';

  test('are scored by type, and their errors are told apart', async () => {
    const result = await scoreOne(GOLD, SYSTEM);
    expect(result.entityTypes).toEqual([
      { type: 'PER', entities: 2, precision: 1 / 3, recall: 1 / 2, f1: 2 / 5 },
      { type: 'LOC', entities: 2, precision: 0, recall: 0, f1: 0 },
      { type: 'DAY', entities: 0, precision: 0, recall: 0, f1: 0 },
    ]);
    expect(
      result.errors.map(({ kind, cases: [{ line, text, gold, given }] }) => [kind, line, text, gold, given]),
    ).toEqual([
      ['bounds', 1, 'Ana Lima', 'Ana Lima', 'Ana'],
      ['entity', 2, 'Braga', 'LOC', 'PER'],
      ['entity', 2, 'Faro', 'LOC', null],
      ['entity', 2, 'ontem', null, 'DAY'],
    ]);
  });

  test('are matched by their place in text that is cut differently, as far as the gold goes', async () => {
    const { entities } = await scoreOne(
      'em_O Mogi-Mirim_B-LOC e_O Faro_B-LOC\n',
      'em_O Mogi_B-LOC -_I-LOC Mirim_I-LOC e_O Faro_O Rui_B-PER\n',
    );
    expect(entities).toEqual({ precision: 1, recall: 1 / 2, f1: 2 / 3 });
  });

  test('lead the report, and only where the tags spell them', async () => {
    expect(halvec(['score', file(GOLD), file(SYSTEM)]).stdout).toMatch(
      /^entities +precision +recall +F1\n\S+ +25\.00 +25\.00 +25\.00\n/,
    );
    expect(await scoreOne('a_O b_N\n', 'a_O b_B-X\n')).not.toHaveProperty('entities');
  });
});

describe('words', () => {
  const conllu = (...words) =>
    `${words.map((word, at) => [at + 1, ...word.split(' ').toSpliced(3, 0, '_'), ...'____'].join('\t')).join('\n')}\n\n`;
  const GOLD = conllu(
    'as o DET Gender=Fem|Number=Plur',
    'novas novo ADJ Gender=Fem|Number=Plur',
    'caem cair VERB Number=Plur',
    'boas bom ADJ Gender=Fem',
  );
  const SYSTEM = conllu(
    'as o DET Gender=Masc|Number=Plur',
    'novas nova NOUN Gender=Fem',
    'caem cair VERB Number=Plur',
    'boas bom NOUN Gender=Fem',
  );

  test('FEATS is scored feature by feature', async () =>
    expect((await scoreOne(GOLD, SYSTEM, { column: 'feats' })).features).toEqual([
      { feature: 'Gender', tokens: 3, precision: 2 / 3, recall: 2 / 3, f1: 2 / 3 },
      { feature: 'Number', tokens: 3, precision: 1, recall: 2 / 3, f1: 4 / 5 },
    ]));

  test('errors are grouped by what differs, the commonest first', async () => {
    const result = await scoreOne(GOLD, SYSTEM, { column: 'feats' });
    expect(kindsOf(result)).toEqual([
      ['tag', 'ADJ', 'NOUN', 2],
      ['tag', 'Gender=Fem', 'Gender=Masc', 1],
      ['lemma', '-o', '-a', 1],
    ]);
    expect(result.errors[2].cases).toEqual([
      { line: 1, before: 'as ', text: 'novas', after: ' caem boas', gold: 'novo', given: 'nova' },
    ]);
    expect(kindsOf(await scoreOne('a_X km/h_N\n', 'a_X km_N /_X h_N\n'))).toEqual([['cut', 'N', null, 1]]);
  });

  test('the command lists them', () =>
    expect(halvec(['score', file(GOLD), file(SYSTEM), '--errors']).stdout).toMatch(
      /2 × ADJ given as NOUN\n +1 +as \[novas\] caem boas\n/,
    ));

  test('in the page, words, tags and names stay text', async () => {
    const [gold, html] = [file('a_X <img>_<b> c_X\n', 'a&b'), path()];
    const options = { gold, systems: [file('a_X <img>_<i> c_X\n')], from: 'wordtag' };
    await score({ ...options, html });
    const page = readFileSync(html, 'utf8');
    expect(page).toContain('<mark>&lt;img&gt;</mark>');
    expect(page).not.toMatch(/<img>|<i>|a&b/);
    await expect(score({ ...options, html: gold })).rejects.toThrow('one of the inputs');
  });
});
