// What an installed copy needs, as far as that can be checked without installing one.
import { execSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/scratch.js';

const scratch = scratchFolder();
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const IMPORT =
  /(?:^(?:import|export) .* from |\bimport\(|\brequire\(|import\.meta\.url\)\()["']([^"']+)["']/gm;
const BUILT = readdirSync('dist', { recursive: true })
  .map((name) => join('dist', name).replaceAll('\\', '/'))
  .filter((path) => /\.(js|json|html|LICENSE)$/.test(path));

test('the package holds every module, the explorer and the samples, and no source or test', () => {
  // A copy without the scripts, since npm 10 builds under --ignore-scripts too, while other tests run.
  const cwd = scratch.root;
  for (const name of ['bin', 'corpora', 'dist', 'scripts', 'src', '.gitignore'])
    cpSync(name, join(cwd, name), { recursive: true });
  scratch.file(JSON.stringify({ ...manifest, scripts: {} }), 'package.json');
  const [{ files }] = JSON.parse(execSync('npm pack --dry-run --json', { cwd, encoding: 'utf8' }));
  const packed = files.map(({ path }) => path);
  const needed = [
    ...BUILT,
    ...Object.values(manifest.exports).flatMap(({ types }) => types?.slice('./'.length) ?? []),
    manifest.bin.halvec,
    'bin/package.json',
    'dist/cli.js',
    'dist/explorer/index.html',
    'dist/explorer/main.js',
    'corpora/tagged/sample.txt',
  ];
  expect(needed.filter((path) => !packed.includes(path))).toEqual([]);
  expect(
    packed.filter((path) => /^(src|test|scripts)\/|tsbuildinfo|^dist\/types\/server\/explorer/.test(path)),
  ).toEqual([]);
});

test('the packages that run are exactly those declared', () => {
  const imported = BUILT.flatMap((path) => [...readFileSync(path, 'utf8').matchAll(IMPORT)])
    .map(([, path]) => path)
    .filter((path) => !path.startsWith('.') && !isBuiltin(path))
    .map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]);
  const { dependencies, optionalDependencies, peerDependencies } = manifest;
  const declared = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
  // zod is in the build, and is declared for the sake of the types.
  expect([...new Set([...imported, 'zod'])].sort()).toEqual(declared.sort());
});

test("the types check without Node's", () => {
  const entries = Object.values(manifest.exports).flatMap(({ types }) => types ?? []);
  const flags = '--ignoreConfig --noEmit --strict --module nodenext --listFiles'.split(' ');
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags, ...entries], {
    encoding: 'utf8',
  });
  expect(tsc.stdout.split('\n').filter((line) => /error TS|@types\//.test(line))).toEqual([]);
  expect(tsc.status).toBe(0);
});

test('the lock is of this version, and names no registry', () => {
  const lock = readFileSync('package-lock.json', 'utf8');
  expect(JSON.parse(lock).version).toBe(manifest.version);
  expect(lock).not.toContain('"resolved"');
});
