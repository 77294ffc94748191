import { execFile, execFileSync } from 'node:child_process';
import dns from 'node:dns';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { download } from '../../../src/index.ts';
import { BIN } from '../../support/cli.js';
import { hasPrograms } from '../../support/programs.js';
import { scratchFolder } from '../../support/scratch.js';
import { exportFiles, listen, sha256, startMirror } from './mock-mirror.js';

const scratch = scratchFolder();
const PART = Buffer.alloc(300_000, 'halvec');
const FILES = exportFiles('2026-04-01', { 'ptwiki-2026-04-01-p1p9.xml.bz2': PART });
const fetchFrom = (mirror, more) => download({ wiki: 'ptwiki', output: scratch.path(), mirror, ...more });
const resolveAll = (answer) =>
  vi.spyOn(dns, 'lookup').mockImplementation((_host, _options, done) => process.nextTick(answer, done));

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

/** A server that accepts nothing at first. Once its queue is full, Linux makes a client wait a second. */
const SLOW_SERVER = `
  const { parentPort } = require('node:worker_threads');
  const server = require('node:http').createServer((_, response) => response.writeHead(451).end());
  server.listen({ host: '127.0.0.1', port: 0, backlog: 1 }, () => {
    parentPort.postMessage(server.address().port);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 800);
  });`;

test.runIf(process.platform === 'linux')(
  'an address that takes a second to connect is waited for',
  async () => {
    const slow = new Worker(SLOW_SERVER, { eval: true });
    onTestFinished(() => slow.terminate());
    const [port] = await once(slow, 'message');
    await Promise.all(
      [1, 2].map(() =>
        once(
          net.connect(port, '127.0.0.1').on('error', () => {}),
          'connect',
        ),
      ),
    );
    const second = http.createServer((_, response) => response.writeHead(418).end());
    await listen(second, port, '127.0.0.2');
    resolveAll((done) =>
      done(
        null,
        ['127.0.0.1', '127.0.0.2'].map((address) => ({ address, family: 4 })),
      ),
    );
    await expect(fetchFrom(`http://mirror.test:${port}`)).rejects.toThrow(/answered 451/);
  },
);

test('a host whose addresses all fail is reported with the reason for each', async () => {
  const errors = ['ETIMEDOUT', 'ENETUNREACH'].map((code) =>
    Object.assign(new Error(`connect ${code}`), { code }),
  );
  resolveAll((done) => done(Object.assign(new AggregateError(errors), { code: 'ETIMEDOUT' })));
  // So that every pause is over at once.
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 60_000));
  await expect(fetchFrom('http://mirror.test')).rejects.toThrow(
    /cannot connect \(connect ETIMEDOUT; connect ENETUNREACH\), 8 times over/,
  );
});

/** A proxy that leads to `mirror` whatever is asked for, or answers only with `status`. */
async function startProxy(mirror, status) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request);
    if (status) return response.writeHead(status).end();
    const { method, headers } = request;
    const target = { host: '127.0.0.1', port: mirror.port, path: new URL(request.url).pathname };
    http
      .request({ ...target, method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      )
      .end();
  });
  server.on('connect', (request, socket) => {
    requests.push(request);
    if (status) return socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(net.connect(mirror.port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  return { requests, host: `127.0.0.1:${await listen(server)}` };
}

describe('a proxy', () => {
  test('carries every request, unless NO_PROXY lists the mirror', async () => {
    const mirror = await startMirror(FILES);
    const proxy = await startProxy(mirror);
    vi.stubEnv('http_proxy', `http://${proxy.host}`);
    expect((await fetchFrom(mirror.url)).files[0].sha256).toBe(sha256(PART));
    expect(proxy.requests).toHaveLength(mirror.requests.length);
    vi.stubEnv('NO_PROXY', 'other.test, 127.0.0.1');
    await fetchFrom(mirror.url);
    expect(proxy.requests).toHaveLength(mirror.requests.length / 2);
  });

  test.skipIf(!hasPrograms('openssl'))('tunnels HTTPS, and alone sees its password', async () => {
    const [key, cert] = [scratch.path(), scratch.path()];
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock';
    const names = ['-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', cert];
    execFileSync('openssl', [...request.split(' '), ...names], { stdio: 'ignore' });
    const mirror = await startMirror(FILES, undefined, { key: readFileSync(key), cert: readFileSync(cert) });
    const proxy = await startProxy(mirror);
    vi.stubEnv('HTTPS_PROXY', `ana:p%40ss@${proxy.host}`);
    await expect(fetchFrom(mirror.url)).rejects.toThrow(/through the proxy .*self.signed certificate/);

    const args = [BIN, 'download', 'ptwiki', '-o', scratch.path(), '--mirror', mirror.url];
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: cert };
    const { stdout } = await promisify(execFile)(process.execPath, args, { env });
    expect(readFileSync(stdout.trim()).equals(PART)).toBe(true);
    const tunnel = [`127.0.0.1:${mirror.port}`, `Basic ${btoa('ana:p@ss')}`];
    expect(proxy.requests.map(({ url, headers }) => [url, headers['proxy-authorization']])).toEqual([
      tunnel,
      tunnel,
    ]);
    expect(mirror.requests.filter(({ headers }) => headers['proxy-authorization'])).toEqual([]);
  });

  test.each([
    ['https', 407, /proxy at 127\S+ answered 407\. Give your name and password in HTTPS_PROXY/],
    ['http', 407, /proxy at 127\S+ answered 407\. Give your name and password in HTTP_PROXY/],
    ['https', 403, /proxy at 127\S+ answered 403\. .*NO_PROXY/],
  ])('that answers %s with %i is not taken for the mirror', async (scheme, status, message) => {
    const mirror = await startMirror(FILES);
    const proxy = await startProxy(mirror, status);
    vi.stubEnv(`${scheme}_proxy`, `http://ana:secret@${proxy.host}`);
    const error = await fetchFrom(mirror.url.replace('http', scheme)).catch((caught) => caught);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain('secret');
  });

  test('of another kind is refused, and not gone around', async () => {
    const mirror = await startMirror(FILES);
    vi.stubEnv('ALL_PROXY', `socks5://127.0.0.1:${mirror.port}`);
    await expect(fetchFrom(mirror.url)).rejects.toThrow(/is no HTTP proxy/);
    expect(mirror.requests).toEqual([]);
  });

  test('that stays silent does not hold up an abort', async () => {
    const stop = new AbortController();
    const port = await listen(net.createServer(() => stop.abort()));
    vi.stubEnv('HTTPS_PROXY', `http://127.0.0.1:${port}`);
    await expect(fetchFrom(`https://127.0.0.1:${port}`, { signal: stop.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
  });
});
