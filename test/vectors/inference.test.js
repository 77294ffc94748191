import fc from 'fast-check';
import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { neighbors, similarity } from '../../src/index.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { unitVector } from '../../src/vectors/rows.ts';
import { UnknownWordError } from '../../src/vectors/spelling.ts';
import { inMemory } from '../../src/vectors/table.ts';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { entriesOf, tableOf, wordsOf } from './support.js';

// A made-up language in which a word's vector is its stem's plus its ending's.
const random = randomStream(3);
const draw = () => Array.from({ length: 40 }, () => random() - 0.5);
const STEMS = [...'bcdfglmnprstvz'].flatMap((first) =>
  ['almut', 'ergip', 'ondef'].map((rest) => first + rest),
);
const ENDINGS = ['amos', 'eiro', 'ção', 'ável', 'ismo'];
const parts = new Map([...STEMS, ...ENDINGS].map((part) => [part, draw()]));
const trueVector = (stem, ending) => parts.get(stem).map((value, index) => value + parts.get(ending)[index]);
const LEFT_OUT = ['balmutamos', 'cergipção', 'zondefismo'];
const plain = tableOf(
  STEMS.flatMap((stem) => ENDINGS.map((ending) => [stem + ending, trueVector(stem, ending)])).filter(
    ([word]) => !LEFT_OUT.includes(word),
  ),
  { text: { language: 'pt', foldDigits: false, tokenized: false } },
);
const table = plain.inferring();

test.each(LEFT_OUT)('the unseen %s is nearer to its true vector than any known word is', (word) => {
  const truth = trueVector(word.slice(0, 6), word.slice(6));
  expect(table.similarity(word, truth)).toBeGreaterThan(plain.neighbors(truth)[0].similarity);
});

test.each([
  ['dalmutcao', 'dalmutção'],
  ['DALMUTAVEL', 'dalmutável'],
  ['adlmuteiro', 'dalmuteiro'],
  ['dalmtueiro', 'dalmuteiro'],
  ['dalmuteior', 'dalmuteiro'],
  ['dallmuteiro', 'dalmuteiro'],
  ['balmteiro', 'balmuteiro'],
])('the misspelt %s lands on %s', (typed, meant) => {
  expect(wordsOf(table.neighbors(typed, { k: 1 }))).toEqual([meant]);
});

test('inferred directions are near those of an exact ridge regression on explicit n-grams', () => {
  const gramsOf = (word, bare = word.normalize('NFD').replace(/\p{M}/gu, '')) => [
    ...[2, 3, 4, 5, 6].map((length) => `<${bare.slice(0, length)}`),
    ...[1, 2, 3, 4, 5].map((length) => `${word.slice(-length)}>`),
    ...Array.from(bare.slice(3), (_, at) => bare.slice(at, at + 4)),
  ];
  const known = [...plain.words];
  const all = known.flatMap((word) => gramsOf(word));
  const shared = [...new Set(all.filter((gram, at) => all.indexOf(gram) < at))];
  const featuresOf = (words) =>
    new Matrix(
      words
        .map((word) => gramsOf(word))
        .map((own) => shared.map((gram) => own.includes(gram) / Math.sqrt(own.length))),
    );
  const units = new Matrix(known.map((word) => [...unitVector(plain.vector(word))]));
  const [features, mean] = [featuresOf(known), units.mean('column')];
  const gram = features.mmul(features.transpose()).add(Matrix.eye(known.length).mul(0.6));
  const duals = solve(gram, units.subRowVector(mean));
  const exact = featuresOf(LEFT_OUT).mmul(features.transpose()).mmul(duals).addRowVector(mean);
  for (const [row, word] of LEFT_OUT.entries()) {
    expect(table.similarity(word, exact.getRow(row))).toBeGreaterThan(0.98);
    expect(Math.hypot(...table.vector(word)) / Math.hypot(...plain.vectorAt(row))).toBeCloseTo(1, 0);
  }
});

test('a table with more n-grams than the model has room for keeps those of its first words', () => {
  const letters = (number) =>
    String.fromCharCode(
      ...Array.from({ length: 40 }, (_, at) => 0x4e00 + ((number * 41 + at * (1 + (number >> 8))) % 20_000)),
    );
  const filler = Array.from({ length: 5000 }, (_, row) => [`${letters(row >> 1)}${row % 2}`, draw()]);
  const crowded = tableOf([...entriesOf(plain), ...filler]).inferring();
  expect(crowded.similarity('balmutamos', trueVector('balmut', 'amos'))).toBeGreaterThan(0.9);
});

test('padding rows and rows of zeros leave the fit as it is', () => {
  const padded = tableOf([...entriesOf(plain), ['*rare*', draw()], ['水', Array(40).fill(0)]]).inferring();
  expect(padded.similarity('balmutamos', [...table.vector('balmutamos')])).toBeCloseTo(1, 5);
});

test('any text gets a finite vector or none, whatever was asked before', () => {
  const typed = fc.tuple(fc.constantFrom('', ...STEMS), fc.string({ unit: 'binary' }));
  const property = fc.property(typed, (pieces) => {
    const vector = table.find(pieces.join(''));
    expect(vector).toEqual(inMemory(plain).inferring().find(pieces.join('')));
    expect(vector?.every(Number.isFinite) ?? true).toBe(true);
  });
  fc.assert(property, { numRuns: 50 });
});

test('nothing is inferred unasked, for several words, or for a word like no other', () => {
  expect(() => plain.neighbors('balmutamos')).toThrow(UnknownWordError);
  for (const text of ['balmutamos cergipção', 'balmuteiro+cergipamos', '水', '']) {
    expect(() => table.neighbors(text)).toThrow(UnknownWordError);
  }
  expect(table.has('balmutamos')).toBe(false);
  expect(table.neighbors('balmuteiro')).toEqual(plain.neighbors('balmuteiro'));
});

test('answers name the words that were inferred', async () => {
  const queries = ['balmuteiro', 'balmutamos', 'cergipção - balmuteiro + zondefismo'];
  const answers = await neighbors({ vectors: plain, queries, infer: true });
  expect(answers.map(({ inferred }) => inferred)).toEqual([
    undefined,
    ['balmutamos'],
    ['cergipção', 'zondefismo'],
  ]);
  const pair = { vectors: plain, first: 'balmuteiro', second: 'balmutamos', infer: true };
  expect((await similarity(pair)).inferred).toEqual(['balmutamos']);
});

const scratch = scratchFolder();

test("--infer works on another tool's file, and is marked in the text", () => {
  const file = scratch.file(
    entriesOf(plain)
      .map(([word, vector]) => `${word} ${vector.join(' ')}\n`)
      .join(''),
  );
  const run = (command, words, input) => halvec([command, file, ...words, '--infer'], { input }).stdout;
  expect(run('neighbors', ['dalmutcao'])).toMatch(/^dalmutcao \(inferred\)\n +dalmutção +1.000/);
  expect(run('similarity', [], 'dalmutcao dalmutção')).toBe(
    'dalmutcao\tdalmutção\t1.0000\t(inferred: dalmutcao)\n',
  );
  expect(run('analogy', ['dalmutismo', 'dalmutcao', 'falmutismo'])).toMatch(
    /\(inferred: dalmutcao\)\n +falmutção/,
  );
});
