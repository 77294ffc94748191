import { expect, test } from 'vitest';
import { keepingThreads } from '../../src/jobs/thread-runner.ts';

const runnersOf = (maxBytes, ...threadCounts) =>
  keepingThreads(maxBytes, async (lend) => {
    const runners = [];
    for (const threads of threadCounts) runners.push(await lend({ threads }, async (runner) => runner));
    return runners;
  });

test('stages share threads while the process is small and they want as many', async () => {
  const [first, second, fewer] = await runnersOf(Number.POSITIVE_INFINITY, 2, 2, 1);
  expect(second).toBe(first);
  expect(fewer).not.toBe(first);
  expect(new Set(await runnersOf(1, 2, 2)).size).toBe(2);
});

test('no thread outlives the last stage', async () => {
  const [runner] = await runnersOf(Number.POSITIVE_INFINITY, 1);
  await expect(runner.run({ name: 'counts/spool' }, {})).rejects.toThrow('the runner has ended');
});

test('a stage that fails has lost its threads when its caller hears of it', () =>
  keepingThreads(Number.POSITIVE_INFINITY, async (lend) => {
    const { runner } = await lend({ threads: 1 }, (runner) => Promise.reject({ runner })).catch(
      (fault) => fault,
    );
    await expect(runner.run({ name: 'counts/spool' }, {})).rejects.toThrow('the runner has ended');
  }));
