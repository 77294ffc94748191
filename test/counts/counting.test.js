import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countPairs } from '../../src/counts/count-pairs.ts';
import { dedupe } from '../../src/counts/dedupe/dedupe.ts';
import { readColumnSums } from '../../src/counts/store.ts';
import { countNaively, randomParagraphs, readStore, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';
import { crampedContext, cutEvery, spoolOf } from './support.js';

const scratch = scratchFolder();

const word = fc.constantFrom(
  'a',
  'b',
  'ab',
  'ç',
  'z',
  '😀',
  '\uffee',
  '__proto__',
  '12',
  '99',
  'longer-than-eight',
);
const corpora = fc.array(fc.array(word, { maxLength: 25 }), { minLength: 1, maxLength: 12 });

test('counts equal a naive counter’s, however the text is cut', async () => {
  const settings = fc.record({
    window: fc.integer({ min: 1, max: 12 }),
    minCount: fc.integer({ min: 1, max: 4 }),
    foldDigits: fc.boolean(),
  });
  const limits = fc.record({
    threads: fc.integer({ min: 1, max: 3 }),
    batchBytes: fc.constantFrom(100, 1000, 1e6),
  });
  const property = fc.asyncProperty(
    corpora,
    settings,
    limits,
    fc.integer({ min: 2, max: 60 }),
    async (paragraphs, settings, limits, cut) => {
      const counted = paragraphs.map((words) =>
        words.map((word) => (settings.foldDigits && word === '12' ? '99' : word)),
      );
      const expected = countNaively(counted, settings);
      fc.pre(expected.length > 0);
      const spool = await spoolOf(scratch, cutEvery(textOf(paragraphs), cut));
      const store = await countPairs(spool, settings, scratch.path(), crampedContext(scratch, limits));
      expect(await readStore(store)).toEqual(expected);
      const columns = expected.flatMap(({ word }) => [`<${word}`, `>${word}`]);
      const sums = columns.map((column) => expected.reduce((sum, { row }) => sum + (row[column] ?? 0), 0));
      expect([...readColumnSums(store.folder, store.words)]).toEqual(sums);
    },
  );
  await fc.assert(property, { numRuns: 60 });
});

test('many runs and a vocabulary in shards give the same counts', async () => {
  const rareWords = Array.from({ length: 2000 }, (_, line) =>
    Array.from({ length: 60 }, (_, at) => `r${line}.${at}`),
  );
  const paragraphs = [...randomParagraphs({ paragraphs: 2000, words: 5000 }), ...rareWords];
  const settings = { window: 5, minCount: 2, foldDigits: false };
  const context = crampedContext(scratch, { threads: 1, batchBytes: 1e5, tableBytes: 6e6 });
  const spool = await spoolOf(scratch, cutEvery(textOf(paragraphs), 800));
  const store = await countPairs(spool, settings, scratch.path(), context);
  expect(context.jobs.filter((name) => name === 'counts/frequencies').length).toBeGreaterThan(2);
  expect(context.jobs.filter((name) => name === 'counts/tally').length).toBeGreaterThan(10);
  expect(await readStore(store)).toEqual(countNaively(paragraphs, settings));
});

test('deduping keeps one of equal paragraphs, across segments and shards', async () => {
  const short = fc.array(fc.array(fc.constantFrom('a', 'b', '1', '2'), { minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: 40,
  });
  const property = fc.asyncProperty(
    short,
    fc.boolean(),
    fc.boolean(),
    async (paragraphs, foldDigits, cased) => {
      const settings = { window: 2, minCount: 1, foldDigits };
      const context = crampedContext(scratch, { threads: 3, batchBytes: 1e6 });
      const text = textOf(paragraphs).replace(/[ab]/g, (word, at) => (at % 3 ? word : word.toUpperCase()));
      const spool = await spoolOf(scratch, text.match(/(?:.*\n){1,4}/g));
      const store = await countPairs(
        await dedupe(spool, { foldDigits, cased }, context),
        settings,
        join(context.scratch, 'counts'),
        context,
      );
      const lines = paragraphs.map((words) =>
        words.join(' ').replace(/\d/g, (digit) => (foldDigits ? '9' : digit)),
      );
      expect(await readStore(store)).toEqual(
        countNaively(
          [...new Set(lines)].map((line) => line.split(' ')),
          settings,
        ),
      );
    },
  );
  await fc.assert(property, { numRuns: 20 });
});

test('the end of a paragraph that was cut is no repeat of a short one', async () => {
  const spool = await spoolOf(scratch, ['a b\nc d ', 'a b\na b\n']);
  const kept = await dedupe(spool, { foldDigits: false }, crampedContext(scratch, { threads: 1 }));
  expect(kept.map(({ tokens }) => tokens)).toEqual([4, 2]);
});

test('deduping does not join a paragraph whose sequel is in another shard to the next', async () => {
  const [cut, next] = await spoolOf(scratch, ['a b ', 'c d\n']);
  const settings = { window: 2, minCount: 1, foldDigits: false };
  const context = crampedContext(scratch, { threads: 1, batchBytes: 1e6 });
  const kept = await dedupe([{ ...cut, endsParagraph: true }, next], settings, context);
  const store = await countPairs(kept, settings, scratch.path(), context);
  expect(await readStore(store)).toEqual(
    countNaively(
      [
        ['a', 'b'],
        ['c', 'd'],
      ],
      settings,
    ),
  );
});
