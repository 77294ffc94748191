import { expect, test } from 'vitest';
import { FeatureSet, OTHER } from '../../src/taggers/features/feature-set.ts';
import { wordOf } from '../../src/taggers/features/word.ts';
import { findWord } from '../../src/taggers/methods/neural/spellings.ts';
import { TEXT } from './toy-language.js';

const word = (form) => wordOf(form, TEXT);

test.each([
  ['"', '“', '»', "''", '``'],
  ['-', '—', '–', '--', '---'],
  ['...', '…'],
  ["d'água", 'd’água', 'dʼágua'],
  ['Ação', 'Ação'.normalize('NFD'), 'A\u00adção'],
  ['Trata-', 'Trata\u2011'],
])('typography does not change what is known of %s', (plain, ...others) => {
  for (const other of others) expect(word(other)).toEqual(word(plain));
});

test("shapes show case, digits and a clitic's hyphen", () => {
  const forms = ['Lisboa', 'ONU', 'R$', '1.994,50', 'trata-', 'ex-ministro', ''];
  expect(forms.map((form) => word(form).shape)).toEqual(['ull', 'uu', 'u$', '9.99,99', 'llh', 'll-ll', '']);
});

test('a value needs enough distinct words for a row of its own', () => {
  const features = FeatureSet.learn(
    [{ kind: 'ending', minWords: 2 }],
    ['cantar', 'Cantar', 'mesada', 'jogada', 'o', 'de'].map(word),
  );
  const rowOf = (form) => features.rowOf(0, word(form));
  expect(rowOf('saltar')).toBe(features.specialRow(0, OTHER));
  expect(rowOf('nada')).toBe(rowOf('mesada'));
  expect(rowOf('ada')).toBe(rowOf('de'));
  expect(new Set(['saltar', 'nada', 'de'].map(rowOf)).size).toBe(3);
});

test('a missing word is found under a near spelling', () => {
  const words = ['ideia', 'frequente', 'voo', 'herois', 'sr', 'autoestrada', 'ministro'];
  const find = (key, byLastPart = true) =>
    words[findWord(key, (other) => words.indexOf(other), 'pt', byLastPart)];
  const keys = ['idéia', 'freqüente', 'vôo', 'heróis', 'sr.', 'auto-estrada', 'ex-ministro'];
  expect(keys.map((key) => find(key))).toEqual(words.with(3, undefined));
  expect(find('ex-ministro', false)).toBeUndefined();
});
