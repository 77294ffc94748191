import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  expressionsIn,
  replaceTerm,
  sumOfWords,
  termAt,
  termsOf,
  unwrapped,
} from '../../src/server/explorer/expression.ts';

test('wherever the caret is, it is in a term of the expression', () => {
  const query = fc.string({ unit: fc.constantFrom(...'ab +-'), maxLength: 12 });
  fc.assert(
    fc.property(query, fc.nat(), (query, place) => {
      const { start, end } = termAt(query, place % (query.length + 1));
      expect(termsOf(query)).toContain(query.slice(start, end));
    }),
  );
  expect([0, 3, 6, 16].map((caret) => termAt('rei - guarda-sol', caret).start)).toEqual([0, 0, 6, 6]);
});

test('only whole terms are replaced, and by plain text', () => {
  expect(replaceTerm('re - rei + re', 're', 'r$&')).toBe('r$& - rei + r$&');
});

test('signs are spaced out, the hyphens inside words last', () => {
  expect(expressionsIn('guarda-sol+chuva')).toEqual(['guarda-sol + chuva', 'guarda - sol + chuva']);
  expect(expressionsIn('rei -homem')).toEqual(['rei - homem']);
  expect(expressionsIn('c++')).toEqual([]);
});

test("a phrase's words keep its sign", () => {
  expect(sumOfWords('São Paulo', 'São Paulo')).toBe('São + Paulo');
  expect(sumOfWords('Rio - São Paulo', 'São Paulo')).toBe('São - Paulo');
});

test('quotes and punctuation are taken off a word, and its own signs are not', () => {
  expect(['"mar"', '„mar”', '(mar),', '«c++»', "d'água", 'f#'].map(unwrapped)).toEqual([
    'mar',
    'mar',
    'mar',
    'c++',
    "d'água",
    'f#',
  ]);
});
