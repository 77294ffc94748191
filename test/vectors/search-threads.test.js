import { Piscina } from 'piscina';
import { expect, test, vi } from 'vitest';
import { neighbors } from '../../src/index.ts';
import { randomTable } from './support.js';

const vectors = randomTable(30_000, 48);
const queries = Array.from({ length: 2000 }, (_, row) => (row % 9 ? `w${row}` : `w${row} - w1 + w2`));

test('threads join a long search, change no answer, and stop when it is aborted', async () => {
  const tasks = vi.spyOn(Piscina.prototype, 'run');
  // Helpers join once there has been enough work, and their first task only warms them.
  const helpersHaveSearched = () => tasks.mock.calls.some(([{ args }]) => args.k > 1);
  const alone = JSON.stringify(await neighbors({ vectors, queries, threads: 1 }));
  expect(tasks).not.toHaveBeenCalled();
  while (!helpersHaveSearched())
    expect(JSON.stringify(await neighbors({ vectors, queries, threads: 2 }))).toBe(alone);

  const control = new AbortController();
  const searching = neighbors({ vectors, queries, threads: 2, signal: control.signal });
  setImmediate(() => control.abort());
  await expect(searching).rejects.toThrow(/abort/i);
});
