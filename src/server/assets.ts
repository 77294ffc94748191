import { readFile } from 'node:fs/promises';
import type { Hono } from 'hono';
import { etag } from 'hono/etag';
import { builtFile } from '../io/package-info.ts';

/** Every file that the server ever reads by name: no path comes from a request. */
const ASSETS = {
  '/': 'text/html',
  '/main.js': 'text/javascript',
  '/map-worker.js': 'text/javascript',
  '/style.css': 'text/css',
  '/icon.svg': 'image/svg+xml',
};

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the explorer, which the build bundles into dist/explorer. */
export function addExplorer(app: Hono): void {
  for (const [path, type] of Object.entries(ASSETS)) {
    const file = builtFile(`explorer${path === '/' ? '/index.html' : path}`);
    app.get(path, etag(), async (context) =>
      context.body(await readFile(file, 'utf8'), 200, {
        'content-type': `${type}; charset=utf-8`,
        'content-security-policy': POLICY,
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'no-referrer',
        'cache-control': 'no-cache',
      }),
    );
  }
}
