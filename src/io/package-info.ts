import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const require = createRequire(import.meta.url);
// By the package's own name, which holds wherever the build puts this module.
const manifest = require.resolve('halvec/package.json');

export const { version, description }: { version: string; description: string } = require(manifest);

export const builtFile = (name: string): URL => new URL(`dist/${name}`, pathToFileURL(manifest));
