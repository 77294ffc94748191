import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { onTestFinished } from 'vitest';

// The mocks are reached directly, whatever proxy this machine uses.
for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];

const ROOT = '/pub/other/mediawiki_content_current/ptwiki/';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** The files of one export, by their path below the wiki's folder. */
export function exportFiles(date, parts) {
  const sums = Object.entries(parts).map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`);
  const files = Object.entries({ ...parts, SHA256SUMS: sums.join('') });
  return Object.fromEntries(files.map(([name, bytes]) => [`${date}/xml/bzip2/${name}`, bytes]));
}

/** Listens on loopback until the test ends, and returns the port. */
export async function listen(server, port = 0, host = '127.0.0.1') {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(port, host), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

/** A dump server on loopback. `misbehave` sees each request first, and returns true if it has answered. */
export async function startMirror(files, misbehave = () => false, certificate = undefined) {
  const mirror = { requests: [], mostAtOnce: 0 };
  const dates = new Set(Object.keys(files).map((path) => path.split('/')[0]));
  const index = [...dates].map((date) => `<a href="${date}/">${date}/</a>`).join('\n');
  let active = 0;
  const server = (certificate ? https : http).createServer(certificate ?? {}, (request, response) => {
    const { method, headers } = request;
    const path = request.url.replace(ROOT, '');
    const isPart = method === 'GET' && path.endsWith('.bz2');
    const tries = mirror.requests.filter((earlier) => earlier.path === path && earlier.isPart).length + 1;
    const body = path === '' ? index : files[path];
    const seen = { path, headers, isPart, tries, body, active: ++active, time: performance.now() };
    mirror.requests.push(seen);
    mirror.mostAtOnce = Math.max(mirror.mostAtOnce, active);
    response.on('close', () => active--);
    if (misbehave(seen, response)) return;
    if (!/^halvec\/\d/.test(headers['user-agent'])) return response.writeHead(403).end();
    if (body === undefined) return response.writeHead(404).end('not here');
    const bytes = Buffer.from(body);
    const start = Number(/^bytes=(\d+)-$/.exec(headers.range)?.[1] ?? 0);
    if (headers.range && start >= bytes.length) return response.writeHead(416).end();
    if (start > 0) response.setHeader('content-range', `bytes ${start}-${bytes.length - 1}/${bytes.length}`);
    response.writeHead(start > 0 ? 206 : 200, { 'content-length': bytes.length - start });
    setTimeout(() => response.end(bytes.subarray(start)), isPart ? 150 : 0);
  });
  const port = await listen(server);
  return Object.assign(mirror, { port, url: `${certificate ? 'https' : 'http'}://127.0.0.1:${port}/pub` });
}
