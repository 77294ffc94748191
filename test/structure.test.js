// What holds of the sources as a whole, and of the build.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build, transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { bundleProgram } from '../scripts/bundle.js';
import { OPTION_MENTION } from '../src/base/errors.ts';
import * as schemas from '../src/options/index.ts';

const filesIn = (folder, ending) =>
  new Map(
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => [join(folder, name), readFileSync(join(folder, name), 'utf8')]),
  );
const SOURCES = filesIn('src', '.ts');

test('no files import each other in a circle, not even for types', () => {
  const done = new Set();
  const circles = [];
  function visit(path, trail) {
    if (trail.includes(path)) return circles.push([...trail.slice(trail.indexOf(path)), path].join(' > '));
    if (done.has(path) || !SOURCES.has(path)) return;
    for (const [, name] of SOURCES.get(path).matchAll(/ from '(\.[^']*)';$/gm))
      visit(join(dirname(path), name), [...trail, path]);
    done.add(path);
  }
  for (const path of SOURCES.keys()) visit(path, []);
  expect(circles).toEqual([]);
});

test('below the command line, messages name options by their keys, and never by a flag', () => {
  const keys = new Set(Object.values(schemas).flatMap(Object.keys));
  const faults = [];
  for (const [path, source] of SOURCES) {
    // Style sheets have dashes of their own, and AssemblyScript has no messages.
    if (/^src.(cli|kernels|server.explorer|crossval.report|scoring.(markup|errors-page))\b/.test(path))
      continue;
    const code = transformSync(source, { loader: 'ts', minifyWhitespace: true, legalComments: 'none' }).code;
    const strings = code.match(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/g) ?? [];
    for (const string of strings.map((quoted) => quoted.slice(1, -1).replaceAll('\\`', '`'))) {
      const flags = string.replace(/zstd -dc \S+/, '').match(/(?<=^|[\s(])(--[a-z][\w-]+|-[ok]\b)/g) ?? [];
      const unknown = [...string.matchAll(OPTION_MENTION)].filter(([, key]) => !keys.has(key));
      if (!path.includes('contract'))
        faults.push(...[...flags, ...unknown].map((fault) => `${path}: ${fault}`));
    }
  }
  expect(faults).toEqual([]);
});

test('tests import the sources, and never the build', () => {
  const importers = [...filesIn('test', '.js')].filter(([, code]) =>
    /(from |import\()'[./]*dist\//.test(code),
  );
  expect(importers.map(([path]) => path)).toEqual([]);
});

test('each module is in one file of the build, and a command starts on few files', async () => {
  const chunks = await bundleProgram();
  const modules = chunks.flatMap(({ moduleIds }) => moduleIds);
  expect(modules.length).toBe(new Set(modules).size);
  const written = [...filesIn('dist', '.js').keys()].filter((path) => !path.includes('explorer'));
  expect(written.sort()).toEqual(chunks.map(({ fileName }) => join('dist', fileName)).sort());

  const loadedBy = (...sources) => {
    const holds = ({ moduleIds }) =>
      moduleIds.some((id) => sources.includes(relative('src', id).replaceAll('\\', '/')));
    const loaded = new Set(chunks.filter(holds));
    for (const { imports } of loaded)
      for (const chunk of chunks) if (imports.includes(chunk.fileName)) loaded.add(chunk);
    return loaded.size;
  };
  expect(loadedBy('cli/main.ts')).toBeLessThanOrEqual(8);
  expect(loadedBy('cli/main.ts', 'cli/vectors/dialogue.ts', 'api/lookups.ts')).toBeLessThanOrEqual(20);
  expect(loadedBy('cli/main.ts', 'api/tag.ts')).toBeLessThanOrEqual(20);
});

test("the browser's part needs nothing of Node's, and a page takes only what it uses", async () => {
  const bytesOf = async (names) => {
    const stdin = { contents: `export ${names} from 'halvec/browser';`, resolveDir: '.' };
    return (await build({ stdin, bundle: true, minify: true, format: 'esm', write: false })).outputFiles[0]
      .text.length;
  };
  expect(await bytesOf('*')).toBeLessThan(450_000);
  expect(await bytesOf('{ decodeVectors }')).toBeLessThan(120_000);
  expect(await bytesOf('{ createClient }')).toBeLessThan(10_000);
});
