import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomStream } from '../../src/kernels/random.ts';
import { stemSharing } from '../../src/reduce/stems.ts';

const unit = (row) => row.map((value) => value / (Math.hypot(...row) || 1));

function shared(words, rows, rowsABlock) {
  const vocabulary = {
    words: Buffer.from(`${words.join(' ')} `),
    frequencies: new Float64Array(words.length),
    rows: words.length,
  };
  function* readRows() {
    for (let at = 0; at < rows.length; at += rowsABlock)
      yield Float32Array.from(rows.slice(at, at + rowsABlock).flat());
  }
  const result = stemSharing.share(vocabulary, { dimensions: rows[0].length, readRows });
  return Array.from(result.readRows(), (block) => [...block]).flat();
}

/** The formula of docs/method.md, word by word. */
function sharedPlainly(words, rows, word) {
  const units = rows.slice(0, 30_000).map(unit);
  const kin = [4, 5, 6, 7, 8]
    .filter((length) => length <= words[word].length)
    .map((length) =>
      units.filter((_, other) => other !== word && words[other].startsWith(words[word].slice(0, length))),
    );
  const evidence = kin.reduce((sum, { length }) => sum + length / (length + 2), 0);
  return unit(rows[word]).map((value, axis) => {
    const mean = units.reduce((sum, row) => sum + row[axis], 0) / units.length;
    const offsets = kin.map(
      (others) => others.reduce((sum, row) => sum + row[axis] - mean, 0) / (others.length + 2),
    );
    return value + (1.4 * offsets.reduce((sum, offset) => sum + offset, 0)) / (evidence + 2);
  });
}

const randomRows = (count, width, random) =>
  Array.from({ length: count }, () => Array.from({ length: width }, () => random() - 0.3));
const closeTo = (values) => values.map((value) => expect.closeTo(value, 4));

test('words borrow as the formula says, at widths that fill no lane', () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'ç'), minLength: 1, maxLength: 10, size: 'max' });
  const size = fc.integer({ min: 1, max: 9 });
  const words = fc.uniqueArray(word, { minLength: 1, maxLength: 40, size: 'max' });
  const property = fc.property(words, size, size, fc.nat(), (words, width, rowsABlock, seed) => {
    const rows = randomRows(words.length, width, randomStream(seed));
    rows[0].fill(0);
    expect(shared(words, rows, rowsABlock)).toEqual(
      closeTo(words.flatMap((_, word) => sharedPlainly(words, rows, word))),
    );
  });
  fc.assert(property, { numRuns: 50 });
});

test('words past the 30,000 most frequent borrow, and do not lend', () => {
  const words = [
    'cantar',
    ...Array.from({ length: 29_999 }, (_, word) => `w${word}`),
    'cantaria',
    'cantariam',
  ];
  const rows = randomRows(words.length, 3, randomStream(1));
  const result = shared(words, rows, 7000);
  expect(result.slice(0, 3)).toEqual(closeTo(unit(rows[0])));
  expect(result.slice(-3)).toEqual(closeTo(sharedPlainly(words, rows, words.length - 1)));
  expect(result.slice(-3)).not.toEqual(closeTo(unit(rows.at(-1))));
});
