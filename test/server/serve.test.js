import { beforeAll, describe, expect, test } from 'vitest';
import { createClient } from '../../src/http/client.ts';
import { serve } from '../../src/index.ts';
import { isLoopback } from '../../src/server/listening.ts';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { spawnServer } from '../support/server.js';
import { before, save, send, servers } from './support.js';

const scratch = scratchFolder();
const start = servers();
const vectors = [scratch.path('royals')];
let url;

beforeAll(async () => {
  await save(before, vectors[0]);
  ({ url } = await start({ vectors }));
});

test('an encoding may apply to one file of several', async () => {
  const latin = scratch.file(Buffer.from('pão 1 2\n', 'latin1'));
  const server = await start({ vectors: [latin, ...vectors], encoding: [`${latin}=latin1`] });
  expect(await createClient(server.url).words()).toEqual([{ word: 'pão' }]);
});

describe('by default', () => {
  test('it listens on loopback', () => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(['127.9.0.1', '::1', '::ffff:127.0.0.1'].filter(isLoopback)).toHaveLength(3);
    expect(['0.0.0.0', '::', '192.0.2.1'].filter(isLoopback)).toEqual([]);
  });

  test.each([
    ['localhost:8000', 200],
    ['127.0.0.1', 200],
    ['[::1]:80', 200],
    ['example.org', 403],
    ['localhost.example.org', 403],
    ['127.0.0.1.example.org:80', 403],
  ])('the Host %s gets %i', async (host, status) => {
    for (const path of ['/', '/api/health'])
      expect((await send(url, path, { headers: { host } })).status).toBe(status);
  });

  test('no other origin may read', async () => {
    const { headers } = await send(url, '/api/health', { headers: { origin: 'https://example.org' } });
    expect(headers['access-control-allow-origin']).toBeUndefined();
  });

  test.each([
    '/../package.json',
    '/%2e%2e/%2e%2e/package.json',
    '/..%2fcli/main.js',
    '/royals',
    '/index.html',
  ])('the file %s is not served', async (path) =>
    expect((await send(url, path)).status).toBeOneOf([400, 404]),
  );

  test('nothing tells where the files are', async () => {
    expect((await send(url, '/api/info')).text).not.toContain(scratch.root);
  });

  test('the page may load nothing from elsewhere, and is not sent twice', async () => {
    const { headers } = await send(url, '/');
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    expect((await send(url, '/', { headers: { 'if-none-match': headers.etag } })).status).toBe(304);
  });

  test("the host program's Request and Response stay its own", async () => {
    expect(await fetch(`${url}/api/health`)).toBeInstanceOf(Response);
  });
});

test('CORS admits the listed origins only, on failures and preflights too', async () => {
  const { url } = await start({ vectors, cors: ['https://Example.org/'] });
  const allowed = async (origin, path, method) =>
    (await send(url, path, { method, headers: { origin } })).headers['access-control-allow-origin'];
  expect(await allowed('https://example.org', '/api/health', 'GET')).toBe('https://example.org');
  expect(await allowed('https://example.org', '/api/neighbors?word=nada', 'GET')).toBe('https://example.org');
  expect(await allowed('https://example.org', '/api/vectors', 'OPTIONS')).toBe('https://example.org');
  expect(await allowed('https://example.net', '/api/health', 'GET')).toBeUndefined();
});

test('files of one name get distinct spaces', async () => {
  const twin = await save(before, scratch.path('copy/royals'));
  expect((await start({ vectors: [...vectors, twin] })).spaces).toEqual(['royals', 'royals-2']);
});

test('one space has nothing to be compared with', async () => {
  await expect(createClient(url).compare({ word: 'rei' })).rejects.toThrow('no second space');
});

test.each([
  [{ vectors: [] }, 'name the vectors'],
  [{ port: 65536 }, '`port` must be'],
  [{ host: '' }, '`host` must be a string that is not empty'],
  [{ cors: ['example.org'] }, '`cors` must be an origin'],
  [{ cors: ['https://example.org/page'] }, '`cors` must be an origin'],
])('%j is refused', async (options, message) => {
  await expect(serve({ vectors, port: 0, ...options })).rejects.toThrow(message);
});

describe('the command', () => {
  test.each(['SIGINT', 'SIGTERM'])('prints its address, and ends cleanly on %s', async (signal) => {
    const { url, spaces, stop } = await spawnServer(...vectors);
    const health = await createClient(url)
      .health()
      .catch((error) => error);
    expect([health, spaces, await stop(signal)]).toEqual([{ status: 'ok' }, ['royals'], 0]);
  });

  test('names a port in use and a missing file, without a stack', () => {
    const busy = halvec(['serve', ...vectors, '--port', new URL(url).port]);
    const missing = halvec(['serve', scratch.path('absent'), '--port', '0']);
    expect(busy).toMatchObject({ status: 1, stderr: expect.stringContaining('the port is in use') });
    expect(missing).toMatchObject({ status: 1, stderr: expect.stringContaining('absent: no such file') });
    expect(busy.stderr + missing.stderr).not.toContain('    at ');
  });
});
