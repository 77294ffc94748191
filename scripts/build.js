// Compiles the kernels, then the TypeScript, into dist/, and bundles the explorer into dist/explorer/.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { compileKernels } from './compile-kernels.js';

const EXPLORER = ['index.html', 'icon.svg', 'style.css', 'main.ts', 'map-worker.ts'];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await compileKernels();
const { status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);
await build({
  entryPoints: EXPLORER.map((file) => `src/server/explorer/${file}`),
  outdir: 'dist/explorer',
  loader: { '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
});
