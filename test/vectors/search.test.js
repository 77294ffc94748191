import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { CoarseScan } from '../../src/kernels/coarse-scan.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { randomTable, tableOf, wordsOf } from './support.js';

function dot(a, b) {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

function plainNeighbors(table, word, k) {
  const query = table.vector(word);
  const square = dot(query, query);
  const similarities = new Float64Array(table.size).map((_, row) => {
    const vector = table.vectorAt(row);
    return dot(query, vector) / Math.sqrt(square * dot(vector, vector)) || 0;
  });
  const least = similarities.toSorted().at(-k - 1) ?? -2;
  return [...similarities.keys()]
    .filter((row) => similarities[row] >= least && table.words.at(row) !== word)
    .sort((a, b) => similarities[b] - similarities[a])
    .slice(0, k)
    .map((row) => ({ word: table.words.at(row), similarity: similarities[row] }));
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

describe('a large batch', () => {
  const wordsFor = (count) => Array.from({ length: count }, (_, place) => `w${place * 40}`);

  /** Rows lie about 50 centres, as words do, and `shift` moves them all one way. */
  function clusteredTable(size, dimensions, seed, spread, shift = 0) {
    const [table, centres] = [randomTable(size, dimensions, seed), randomTable(50, dimensions, seed + 1)];
    const random = randomStream(seed);
    for (let row = 0; row < size; row++) {
      const centre = centres.vectorAt(Math.floor(random() * centres.size));
      table.vectorAt(row).set(table.vectorAt(row).map((noise, at) => shift + centre[at] + spread * noise));
    }
    return table;
  }

  /** Whether its last whole group were answered from sketches. */
  function isExactBySketches(table, count, k) {
    const coarseScans = vi.spyOn(CoarseScan.prototype, 'scan').mockClear();
    expectExact(table, wordsFor(count), k);
    return coarseScans.mock.results.at(-1).value;
  }

  test('finds what a plain search finds, at any size, dimension and spread', () => {
    const shapes = fc.tuple(
      fc.integer({ min: 4096, max: 4700 }),
      fc.integer({ min: 2, max: 130 }),
      fc.nat(2 ** 30),
      fc.constantFrom(0.1, 0.5, 1),
      fc.constantFrom(0, 0.3),
    );
    const bySketches = [];
    const property = fc.property(
      shapes,
      fc.integer({ min: 40, max: 70 }),
      fc.integer({ min: 1, max: 40 }),
      (shape, count, k) => {
        bySketches.push(isExactBySketches(clusteredTable(...shape), count, k));
      },
    );
    fc.assert(property, { numRuns: 20 });
    expect(bySketches.filter(Boolean).length).toBeGreaterThan(10);
  });

  test.each([300, 1024])('stays exact over the several sweeps of %i dimensions', (dimensions) => {
    expect(isExactBySketches(clusteredTable(4400, dimensions, 1, 0.7), 40, 10)).toBe(true);
  });

  test('finds rows that their sketches fit badly: spikes, and huge, tiny and zero ones', () => {
    const table = clusteredTable(4200, 30, 1, 0.5);
    for (let row = 0; row < table.size; row++) {
      const scale = { 1: 1e37, 2: 1e-25, 3: 1e-38, 4: 0 }[row % 40] ?? 1;
      const spike = row % 20 === 0 ? 30 : 1;
      table.vectorAt(row).set(table.vectorAt(row).map((value, at) => value * scale * (at < 2 ? spike : 1)));
    }
    expect(isExactBySketches(table, 104, 20)).toBe(true);
  });

  test('is scanned plainly where sketches rule out too little', () => {
    expect(isExactBySketches(randomTable(4100, 300), 40, 10)).toBe(false);
    expect(isExactBySketches(clusteredTable(4100, 20, 1, 0.1, 100), 40, 10)).toBe(false);
  });
});
