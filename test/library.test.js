import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../src/index.ts';
import { halvec } from './support/cli.js';
import { scratchFolder } from './support/scratch.js';

const scratch = scratchFolder();
const node = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });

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

test('info counts the forms and entries of a compiled dictionary', async () => {
  const lines = [
    'canto\tcantar\tV',
    'canto\tcanto\tN',
    'cantos\tcanto\tN',
    'pontos\tponto\tN',
    'ponto\tponto\tN',
  ];
  const path = scratch.path();
  await library.lexicon({ input: scratch.file(lines.join('\n')), output: path });
  expect(await library.info({ path })).toEqual({ kind: 'lexicon', forms: 4, entries: 5 });
  expect(halvec(['info', path]).stdout).toBe('a dictionary of 4 forms in 5 entries\n');
});

test('npm start shows neighbours and a tagged sentence', () => {
  const { status, stdout } = node('scripts/demo.js');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /douro[\s\S]*rainha_N comprou_V[\s\S]*overlap[\s\S]*Gosto\tgostar\tVERB[\s\S]*rio de janeiro/,
  );
});
