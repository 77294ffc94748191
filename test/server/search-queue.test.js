import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { createHandlers } from '../../src/server/handlers.ts';
import { SearchQueue } from '../../src/server/search-queue.ts';
import { Spaces } from '../../src/server/spaces.ts';
import { randomTable } from '../vectors/support.js';

const words = (length) => Array.from({ length }, (_, row) => `w${row % 300}`);

async function watched() {
  const table = randomTable(300, 10);
  const spaces = new Spaces();
  await spaces.add('random', table);
  const search = vi.spyOn(table, 'neighborsOfEach');
  const handlers = createHandlers({ spaces });
  return { table, handlers, batches: () => search.mock.calls.map(([queries]) => queries.length) };
}

test('each of many searches at once gets the answer that it would get alone', async () => {
  const table = randomTable(300, 10);
  const queue = new SearchQueue(table);
  const search = fc.tuple(fc.constantFrom(...words(300)), fc.integer({ min: 1, max: 400 }));
  const property = fc.asyncProperty(fc.array(search, { maxLength: 100, size: 'max' }), async (searches) => {
    const answers = await Promise.all(searches.map(([word, k]) => queue.search(word, k)));
    expect(answers).toEqual(searches.map(([word, k]) => table.neighbors(word, { k })));
  });
  await fc.assert(property, { numRuns: 8 });
});

test('requests that arrive together share a batch, which an unknown word does not spoil', async () => {
  const { handlers, batches } = await watched();
  const answers = await Promise.allSettled(
    ['w1', 'nada', 'w2'].map((word) => handlers.neighbors({ word, k: 10 })),
  );
  expect(answers.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(batches()).toEqual([2]);
});

test.each([
  ['known', words(1000)],
  ['unknown', words(1000).map((word) => `${word}?`)],
])('a lookup overtakes a long batch of %s words', async (_, queries) => {
  const { handlers, batches } = await watched();
  const long = handlers.neighborsOfMany({ queries, k: 10 }, new AbortController());
  await nextTurn();
  const short = handlers.neighbors({ word: 'w1', k: 10 });
  expect(await Promise.race([long.then(() => 'long'), short.then(() => 'short')])).toBe('short');
  expect(batches().length).toBeLessThanOrEqual(3);
  expect(await long).toHaveLength(1000);
});

test('a batch is dropped when its client goes', async () => {
  const { handlers, batches } = await watched();
  const caller = new AbortController();
  const long = handlers.neighborsOfMany({ queries: words(1000), k: 10 }, caller);
  caller.abort();
  await expect(long).rejects.toMatchObject({ name: 'AbortError' });
  expect(batches()).toHaveLength(1);
});
