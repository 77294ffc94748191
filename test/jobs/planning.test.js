import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapInOrder } from '../../src/jobs/in-order.ts';
import { shareOut } from '../../src/jobs/ranges.ts';
import { resolveResources } from '../../src/jobs/resources.ts';

test('ranges cover every item once, and only a single item may pass the limit', () => {
  const positive = fc.integer({ min: 1, max: 50 });
  const property = fc.property(
    fc.array(fc.nat(40), { size: 'medium' }),
    positive,
    positive,
    (costs, limit, threads) => {
      const parts = shareOut(costs, limit, threads).map(({ start, end }) => costs.slice(start, end));
      expect(parts.flat()).toEqual(costs);
      for (const part of parts)
        expect(part.length === 1 || part.reduce((sum, cost) => sum + cost) <= limit).toBe(true);
    },
  );
  fc.assert(property);
});

test('equal items are shared evenly', () => {
  expect(shareOut(Array(100).fill(1), 1000, 4).map(({ start, end }) => end - start)).toEqual([
    25, 25, 25, 25,
  ]);
  expect(shareOut([4, 4, 4, 4, 4, 3], 1000, 2).map(({ start, end }) => end - start)).toEqual([3, 3]);
});

test('results keep their order, with a bounded number under way', async () => {
  let [running, most] = [0, 0];
  const results = [];
  const work = async (delay) => {
    most = Math.max(most, ++running);
    await new Promise((resolve) => setTimeout(resolve, delay));
    running--;
    return delay;
  };
  for await (const result of mapInOrder([9, 1, 5, 0, 3], 2, work)) results.push(result);
  expect([results, most]).toEqual([[9, 1, 5, 0, 3], 2]);
});

test('threads give way to memory', () => {
  expect(resolveResources({ threads: 8, memory: 2 ** 28 }).threads).toBe(1);
  expect(resolveResources({ threads: 8, memory: 2 ** 31 }).threads).toBe(8);
});
