import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../src/index.ts';
import { halvec } from './support/cli.js';
import { scratchFolder } from './support/scratch.js';

const scratch = scratchFolder();
const node = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });

test('every command has examples, and a library function of its name', () => {
  const commandsOf = (...path) =>
    [...halvec([...path, '--help']).stdout.matchAll(/^ {2}([a-z]+) /gm)]
      .map(([, name]) => name)
      .filter((name) => !['help', 'halvec'].includes(name));
  const paths = commandsOf().flatMap((name) =>
    name === 'corpus' ? commandsOf(name).map((part) => [name, part]) : [[name]],
  );
  expect(paths.length).toBeGreaterThan(20);
  for (const path of paths) {
    const name = path.join(' ').replace(/ (.)/, (_, letter) => letter.toUpperCase());
    expect(Object.keys(library)).toContain(name === 'export' ? 'exportVectors' : name);
    expect(halvec([...path, '--help']).stdout, name).toContain('Examples:');
  }
});

test('a program builds a space, and another looks words up in it without a native addon', async () => {
  const output = scratch.path();
  await library.build({ inputs: ['corpora/text'], output, dim: 32, window: 2 });
  const program = `
    process.dlopen = () => process.exit(3);
    const { loadVectors } = await import('halvec');
    console.log((await loadVectors(process.argv[1])).neighbors('Tejo', { k: 1 })[0].word);`;
  expect(node('--input-type=module', '-e', program, output)).toMatchObject({ status: 0, stdout: 'douro\n' });
});

test('info reports a space, its vector file and a model', async () => {
  const [space, model] = [scratch.path(), scratch.path()];
  const built = JSON.parse(halvec(['build', 'corpora/text', '-o', space, '--dim', '8', '--json']).stdout);
  const infoOf = (path) => JSON.parse(halvec(['info', path, '--json']).stdout);
  const tokens = halvec(['extract', 'corpora/text', '--tokens']).stdout.trim().split(/\s+/);
  expect([infoOf(space), built.tokens]).toEqual([built, tokens.length]);
  expect(infoOf(join(space, 'vectors.halvec'))).toMatchObject({
    kind: 'vectors',
    words: built.words,
    dimensions: 8,
  });
  expect(halvec(['info', space]).stdout).toMatch(/--window 5 --min-count 5 --dim 8/);
  await library.train({ inputs: ['corpora/tagged/sample.txt'], output: model, epochs: 1 });
  expect(infoOf(model)).toMatchObject({ kind: 'model', sentences: 250 });
});

test.each([
  [['build', 'missing.txt', '-o'], 1, /missing\.txt: no such file/],
  [['build', 'corpora/text', '--window', '0', '-o'], 2, /--window must be/],
  [['build', '-o'], 2, /name an input/],
  [['reduce'], 1, /no space is here/],
  [['biuld'], 2, /Did you mean build/],
])('halvec %j fails in plain words and leaves nothing', (args, status, message) => {
  const output = scratch.path();
  const run = halvec([...args, output]);
  expect([run.status, run.stdout, existsSync(output)]).toEqual([status, '', false]);
  expect(run.stderr).toMatch(message);
  expect(run.stderr).not.toMatch(/\n\s+at /);
});

test('npm start shows neighbours and a tagged sentence', () => {
  const { status, stdout } = node('scripts/demo.js');
  expect(status).toBe(0);
  expect(stdout).toMatch(/douro[\s\S]*rei_N[\s\S]*overlap/);
});

test('links in the docs lead somewhere', () => {
  const anchorsOf = (page) =>
    [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, '')
        .replaceAll(' ', '-'),
    );
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => join('docs', name)),
  ];
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${page}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});
