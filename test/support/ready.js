// The ready package, and a site that uses it as a bundler would lay it out.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { tagger, vectors } from '../../models/pt/index.js';

export const READY = { tagger: fileURLToPath(tagger), vectors: fileURLToPath(vectors) };

const ENTRY = "export * from 'halvec/browser'; export * from './models/pt/index.js';";

/** On a free loopback port. `/main.js` exports the browser's library and the package's two URLs. */
export async function serveReady() {
  const stdin = { contents: ENTRY, resolveDir: fileURLToPath(new URL('../..', import.meta.url)) };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false });
  const files = {
    '/main.js': ['text/javascript', outputFiles[0].text],
    '/tagger.model': ['application/octet-stream', readFileSync(tagger)],
    '/vectors.halvec': ['application/octet-stream', readFileSync(vectors)],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? ['text/html', '<!doctype html>'];
    response.setHeader('content-type', type).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
