import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomTable, tableOf, wordsOf } from './support.js';

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

function plainNeighbors(table, word, k) {
  const query = table.vector(word);
  const scored = [...table.words].map((other, row) => {
    const vector = table.vectorAt(row);
    return {
      word: other,
      similarity: dot(query, vector) / Math.sqrt(dot(query, query) * dot(vector, vector)) || 0,
    };
  });
  return scored
    .filter((other) => other.word !== word)
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, k);
}

/** A batch scans for four queries at a time, and for the rest singly. */
function expectExact(table, words, k) {
  const found = [table.neighbors(words[0], { k }), ...table.neighborsOfEach(words, { k })];
  for (const [index, word] of [words[0], ...words].entries()) {
    const wanted = plainNeighbors(table, word, k);
    expect(wordsOf(found[index])).toEqual(wordsOf(wanted));
    for (const [rank, { similarity }] of wanted.entries()) {
      expect(found[index][rank].similarity).toBeCloseTo(similarity, 12);
    }
  }
}

const SEVEN = ['w0', 'w1', 'w2', 'w3', 'w4', 'w5', 'w6'];

test('finds what a plain search finds, at any size and dimension', () => {
  const sizes = [
    fc.integer({ min: 7, max: 400 }),
    fc.integer({ min: 2, max: 70 }),
    fc.integer({ min: 1, max: 30 }),
  ];
  fc.assert(
    fc.property(...sizes, fc.nat(), (size, dimensions, k, seed) =>
      expectExact(randomTable(size, dimensions, seed), SEVEN, k),
    ),
    { numRuns: 60 },
  );
});

test('stays exact across many blocks, and at thousands of dimensions', () => {
  expectExact(randomTable(9001, 101), SEVEN, 10);
  expectExact(randomTable(50, 9001), SEVEN, 10);
});

test('ranks rows that differ by less than their 8-bit codes can show', () => {
  const table = randomTable(6000, 20);
  const rows = table.readRows();
  for (const index of rows.keys()) rows[index] = 1 + (index % 20) + rows[index] / 100;
  expectExact(table, SEVEN, 10);
});

test('handles huge, tiny and zero rows', () => {
  const table = randomTable(60, 9);
  const rows = table.readRows();
  const scales = [1, 1e37, 1e-25, 1e-38, 1e20, 1, 1, 0];
  for (const index of rows.keys()) rows[index] *= scales[Math.floor(index / 9) % 8];
  expectExact(table, SEVEN, 40);
});

test('breaks ties by row, and returns fewer than k from a small table', () => {
  const table = tableOf(['a', 'b', 'c'].map((word) => [word, [1, 2]]));
  expect(wordsOf(table.neighbors('b', { k: 10 }))).toEqual(['a', 'c']);
  expect(wordsOf(table.neighbors('c', { k: 1 }))).toEqual(['a']);
});
