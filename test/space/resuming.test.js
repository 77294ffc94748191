import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { build, info } from '../../src/index.ts';
import { BIN, halvec } from '../support/cli.js';
import { randomParagraphs, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const textFor = (seed) => textOf(randomParagraphs({ paragraphs: 1500, words: 2000, seed }));
const inputs = [1, 2, 3].map((seed) => scratch.file(textFor(seed)));
const command = (output) => ['build', ...inputs, '-o', output, '--dim', '10', '--dedupe'];
const vectorsIn = (space) => readFileSync(join(space, 'vectors.halvec')).toString('base64');
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());

let clean;
beforeAll(() => {
  halvec(command(scratch.path('clean')));
  clean = vectorsIn(scratch.path('clean'));
});

async function expectFinishes(output) {
  expect(halvec(command(output)).status).toBe(0);
  expect(vectorsIn(output)).toBe(clean);
  expect(filesIn(output).filter((name) => /^scratch|partial/.test(name))).toEqual([]);
  await info({ path: output, verify: true });
}

async function stopAt(stage, signal, output) {
  const run = spawn(process.execPath, [BIN, ...command(output)]);
  let messages = '';
  run.stderr.on('data', (text) => {
    messages += text;
    if (messages.includes(stage) && !run.killed) run.kill(signal);
  });
  const [status] = await once(run, 'close');
  return { status, messages };
}

async function abortAt(last, options) {
  const control = new AbortController();
  const onProgress = ({ stage }) => stage === last && control.abort();
  await expect(build({ ...options, onProgress, signal: control.signal })).rejects.toMatchObject({
    name: 'AbortError',
  });
}

test('a run killed at every stage in turn ends in the vectors of a clean one', async () => {
  const output = scratch.path();
  for (const stage of [
    'reading',
    'comparing',
    'listing words',
    'counting',
    'storing',
    'scaling counts',
    'fitting',
    'projecting',
  ]) {
    await stopAt(stage, 'SIGKILL', output);
  }
  await expectFinishes(output);
});

test('Ctrl-C stops a run cleanly', async () => {
  const output = scratch.path();
  const { status, messages } = await stopAt('counting', 'SIGINT', output);
  expect([status, messages.trim().split('\n').at(-1)]).toEqual([130, 'halvec: stopped.']);
  await expectFinishes(output);
});

test('a write that fails is an error in plain words, and the next run goes on', async () => {
  const output = scratch.path();
  // A limit on the size of files stands in for a full disk.
  const limited = spawnSync(
    'bash',
    ['-c', 'ulimit -f 200; exec "$@"', '-', process.execPath, BIN, ...command(output)],
    { encoding: 'utf8' },
  );
  expect(limited.status).toBe(1);
  expect(limited.stderr).not.toMatch(/\n\s+at /);
  await expectFinishes(output);
});

test('finished work is not done again', async () => {
  const options = { inputs, output: scratch.path(), dim: 10, dedupe: true };
  await abortAt('fitting', options);
  const stampsOf = () =>
    filesIn(options.output)
      .filter((name) => /^spool|vocabulary/.test(name))
      .map((name) => statSync(join(options.output, name)).mtimeMs);
  const stamps = stampsOf();
  const stages = new Set();
  await build({ ...options, onProgress: ({ stage }) => stages.add(stage) });
  expect([[...stages], stampsOf(), vectorsIn(options.output)]).toEqual([
    ['scaling counts', 'fitting', 'projecting'],
    stamps,
    clean,
  ]);
});

test('work on another input or with other settings is not mistaken for this run’s', async () => {
  const changing = scratch.file(textFor(4));
  const options = {
    inputs: [...inputs.slice(0, 2), changing],
    output: scratch.path(),
    dim: 10,
    dedupe: true,
  };
  await abortAt('projecting', options);
  writeFileSync(changing, textFor(3));
  await abortAt('projecting', { ...options, window: 2 });
  await abortAt('projecting', { ...options, seed: 2 });
  await build(options);
  expect(vectorsIn(options.output)).toBe(clean);
});
