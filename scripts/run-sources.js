// With `node --import ./scripts/run-sources.js`, a script can import any module of src/. Node 20 reads no TypeScript.
import { readFile } from 'node:fs/promises';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

export async function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const { transform } = await import('esbuild');
  const { code } = await transform(await readFile(new URL(url)), { loader: 'ts', sourcefile: url });
  return { format: 'module', source: code, shortCircuit: true };
}

// Node loads this file again, on a thread of its own, for the hook above.
if (isMainThread) register(import.meta.url);
