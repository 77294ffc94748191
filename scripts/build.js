// Compiles the kernels, checks the types and writes their declarations, and bundles the code into dist/.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compileKernels } from './compile-kernels.js';

const TSC = 'node_modules/typescript/bin/tsc';

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
// A fresh clone has no packages yet, and a global install from git leaves out those that the build needs.
if (!existsSync(TSC)) run('npm ci --include=dev --global=false --loglevel=warn');
await compileKernels();
run(`node ${TSC}`);
await (await import('./bundle.js')).writeBundles();
