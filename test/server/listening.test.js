import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { setImmediate as nextRound } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { nextTurn, noteConnection } from '../../src/vectors/turns.ts';
import { scratchFolder } from '../support/scratch.js';
import { spawnServer } from '../support/server.js';
import { randomTable } from '../vectors/support.js';
import { save, send, sendInOrder, servers } from './support.js';

/** Few enough for any system's queue of connections. */
const CLIENTS = 100;
const scratch = scratchFolder();
const start = servers();
let url;

beforeAll(async () => {
  ({ url } = await start({ vectors: [await save(randomTable(300, 10), scratch.path('small'))] }));
});

test.each(['/api/health', '/api/neighbors?word=w1'])(
  'of many new clients of %s, each has an answer before any has three',
  async (path) => {
    const order = [];
    async function client() {
      const agent = new Agent({ keepAlive: true, maxSockets: 1 });
      for (const nth of [1, 2, 3]) order.push((await send(url, path, { agent })).status === 200 && nth);
      agent.destroy();
    }
    await Promise.all(Array.from({ length: CLIENTS }, client));
    expect(order).not.toContain(false);
    expect(order.lastIndexOf(1)).toBeLessThan(order.indexOf(3));
  },
);

test('many new clients overtake work that takes fewer turns than there are clients', async () => {
  const batch = ['/api/neighbors', JSON.stringify({ queries: Array(1000).fill('w1'), k: 100 })];
  const order = await sendInOrder(url, [batch], Array(CLIENTS).fill(['/api/health']));
  expect(order).toEqual([...Array(CLIENTS).fill('later'), 'first']);
});

test('connections without end delay work, and do not stop it', async () => {
  let hasWorked = false;
  nextTurn().then(() => {
    hasWorked = true;
  });
  let accepted = 0;
  for (; !hasWorked && accepted < 5000; accepted++) {
    noteConnection();
    await nextRound();
  }
  expect(accepted).toBeGreaterThan(500);
  expect(hasWorked).toBe(true);
});

test('SIGTERM during /api/moved prints no error', async () => {
  const large = await save(randomTable(30_000, 100), scratch.path('large'));
  const { url, stop, stderr } = await spawnServer(large, large);
  const moved = get(`${url}/api/moved`, { agent: false }).on('error', () => {});
  await once(moved, 'finish');
  await send(url, '/api/health');
  // With no client left to wait for, the server cuts the work short at once.
  moved.destroy();
  expect(await stop('SIGTERM')).toBe(0);
  expect(stderr()).not.toMatch(/Error|\n +at /);
});
