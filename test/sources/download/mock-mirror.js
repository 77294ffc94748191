import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

const ROOT = '/pub/other/mediawiki_content_current/ptwiki/';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** The files of one export, by their path below the wiki's folder. */
export function exportFiles(date, parts) {
  const sums = Object.entries(parts).map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`);
  const files = Object.entries({ ...parts, SHA256SUMS: sums.join('') });
  return Object.fromEntries(files.map(([name, bytes]) => [`${date}/xml/bzip2/${name}`, bytes]));
}

/** A dump server on loopback. `misbehave` sees each request first, and returns true if it has answered. */
export async function startMirror(files, misbehave = () => false) {
  const mirror = { requests: [], mostAtOnce: 0 };
  const dates = new Set(Object.keys(files).map((path) => path.split('/')[0]));
  const index = [...dates].map((date) => `<a href="${date}/">${date}/</a>`).join('\n');
  let active = 0;
  const server = createServer((request, response) => {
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
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(mirror, { url: `http://127.0.0.1:${server.address().port}/pub` });
}
