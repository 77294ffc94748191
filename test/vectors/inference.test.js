import fc from 'fast-check';
import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { neighbors, similarity } from '../../src/index.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { AffixTree } from '../../src/vectors/inference/affix-tree.ts';
import { regressionWeights } from '../../src/vectors/inference/regression.ts';
import { UnknownWordError } from '../../src/vectors/spelling.ts';
import { inMemory } from '../../src/vectors/table.ts';
import { WordList } from '../../src/vectors/word-list.ts';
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

test('the weights are those of a ridge regression on explicit n-gram features', () => {
  const features = (word) => {
    const grams = (first, weightOf, gram) =>
      [...word].map((_, at) => [gram(at + 1), at + 1 < first ? 0 : weightOf(at + 1)]);
    const scaled = (list, share) => {
      const total = list.reduce((sum, [, weight]) => sum + weight, 0) || 1;
      return list.map(([gram, weight]) => [gram, Math.sqrt((share * weight) / total)]);
    };
    const first = grams(
      3,
      (length) => 2 * length - 5,
      (length) => `<${word.slice(0, length)}`,
    );
    const last = grams(
      2,
      () => 1,
      (length) => `${word.slice(-length)}>`,
    );
    return new Map([...scaled(first, 1), ...scaled(last, 0.5)]);
  };
  const dot = (a, b) =>
    [...features(a)].reduce((sum, [gram, x]) => sum + x * (features(b).get(gram) ?? 0), 0);
  const word = fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 1, maxLength: 8 });
  const property = fc.property(
    word,
    fc.uniqueArray(word, { minLength: 1, maxLength: 20 }),
    (typed, known) => {
      const gram = new Matrix(known.map((a) => known.map((b) => dot(a, b) + (a === b ? 1.5 : 0))));
      const exact = solve(gram, Matrix.columnVector(known.map((other) => dot(typed, other))));
      expect([...regressionWeights(typed, known)]).toEqual(
        exact.to1DArray().map((x) => expect.closeTo(x, 2)),
      );
    },
  );
  fc.assert(property, { numRuns: 30 });
});

test('an affix lists the words that have it in their order, whatever was walked before', () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', '水'), maxLength: 5 });
  const property = fc.property(
    fc.array(word, { minLength: 1, size: 'medium' }),
    fc.array(word),
    (words, asked) => {
      const tree = new AffixTree(WordList.from(words).letters, 'beginning', Uint32Array.from(words.keys()));
      for (const typed of asked) {
        const sharing = Array.from({ length: typed.length + 1 }, (_, length) =>
          [...words.keys()].filter((row) => words[row].startsWith(typed.slice(0, length))),
        );
        const found = tree.affixesOf(typed).map(({ rows, start, end }) => [...rows.subarray(start, end)]);
        expect(found).toEqual(sharing.filter((rows) => rows.length > 0));
      }
    },
  );
  fc.assert(property, { numRuns: 50 });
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
