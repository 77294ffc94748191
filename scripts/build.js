// Compiles the kernels, then the TypeScript, into dist/.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { compileKernels } from './compile-kernels.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await compileKernels();
const { status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
process.exitCode = status ?? 1;
