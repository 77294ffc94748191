import { expect, test } from 'vitest';
import { CASING, casingOf, findStyles, lacksAccents } from '../../src/taggers/features/styles.ts';

function stylesOf(sentence) {
  const forms = sentence.split(' ');
  const styles = new Uint8Array(forms.length);
  findStyles(styles, forms, 0, forms.length);
  return [...styles];
}

test.each([
  ['A Maria saiu', 'opening chosen chosen'],
  ['« Maria saiu', 'chosen opening chosen'],
  ['A MARIA SAIU', 'uniform uniform uniform'],
  ['a maria saiu', 'uniform uniform uniform'],
  ['Polícia Prende Suspeito de Fraude', 'title title title chosen title'],
  ['ONU', 'opening'],
])('the capitals of "%s" are %s', (sentence, casings) => {
  expect(stylesOf(sentence).map(casingOf)).toEqual(casings.split(' ').map((name) => CASING[name]));
});

test('one accent shows that the writer uses them', () => {
  expect(stylesOf('ele nao esta').every(lacksAccents)).toBe(true);
  expect(stylesOf('ele não esta').some(lacksAccents)).toBe(false);
});
