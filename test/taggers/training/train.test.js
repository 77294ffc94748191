import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { serve, train } from '../../../src/index.ts';
import { writeVectorFile } from '../../../src/vectors/file.ts';
import { BIN, halvec } from '../../support/cli.js';
import { scratchFolder } from '../../support/scratch.js';
import { asWordTag, toySentences, toyVectors } from '../toy-language.js';

const scratch = scratchFolder();
const corpus = scratch.file(asWordTag(toySentences(1200)));

async function modelOf({ output = scratch.path(), ...options }) {
  await train({ inputs: [corpus], output, epochs: 2, threads: 1, ...options });
  return readFileSync(output);
}

test('a seed decides the model, and the number of threads does not', async () => {
  const vectors = toyVectors();
  const model = await modelOf({ vectors });
  expect(model.equals(await modelOf({ vectors, threads: 3 }))).toBe(true);
  expect(model.subarray(-999).equals((await modelOf({ vectors, seed: 2 })).subarray(-999))).toBe(false);
});

test('vectors from a file and from a server give the same model', async () => {
  const [table, path] = [toyVectors(), scratch.path('toy.halvec')];
  await writeVectorFile(path, { ...table, rows: [table.readRows()] });
  const server = await serve({ vectors: [path], port: 0 });
  const served = await modelOf({ vectors: server.url }).finally(() => server.close());
  expect(served.equals(await modelOf({ vectors: path }))).toBe(true);
});

test("vectors take an encoding of their own, and not the corpus's", async () => {
  const [corpus, old] = ['pé_N\n', '1 2\npé 1 2\n'].map((text) => scratch.file(Buffer.from(text, 'latin1')));
  for (const [vectors, encoding] of [
    [old, ['latin1', `${old}=latin1`]],
    [scratch.file('1 2\npé 1 2\n'), 'latin1'],
  ]) {
    const options = { inputs: [corpus], output: scratch.path(), vectors, encoding, epochs: 1, threads: 1 };
    expect((await train(options)).vectors.coverage).toBe(1);
  }
});

test('the share of tokens with a vector is counted by key', async () => {
  const table = toyVectors();
  const word = table.words.at(0);
  const inputs = [scratch.file(`${word.toUpperCase()}_N ${word}-_N ${word}_N zzz_V\n`)];
  const { vectors } = await train({ inputs, output: scratch.path(), vectors: table, epochs: 1 });
  expect(vectors.coverage).toBe(0.75);
});

describe.each(['neural', 'maxent'])('%s', (method) => {
  test('a killed training leaves the old model whole, and resumes to the same result', async () => {
    const output = scratch.path();
    const old = await modelOf({ output, method: 'maxent', epochs: 1 });
    const epochs = method === 'neural' ? 8 : 40;
    const child = spawn(process.execPath, [
      BIN,
      'train',
      corpus,
      '-o',
      output,
      '--method',
      method,
      '--epochs',
      epochs,
    ]);
    while (!existsSync(`${output}.checkpoint`)) await setTimeout(2);
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect(readFileSync(output).equals(old)).toBe(true);
    const { resumedAfter } = await train({ inputs: [corpus], output, method, epochs });
    expect(resumedAfter).toBeGreaterThan(0);
    expect(readFileSync(output).equals(await modelOf({ method, epochs }))).toBe(true);
    expect(existsSync(`${output}.checkpoint`)).toBe(false);
  });

  test('divergence is an error, and writes nothing', async () => {
    const output = scratch.path();
    await expect(modelOf({ output, method, learningRate: 1000 })).rejects.toThrow(
      /diverged in epoch 1.*`learningRate`/,
    );
    expect([output, `${output}.checkpoint`].some(existsSync)).toBe(false);
  });
});

test('an aborted training is not resumed under other settings', async () => {
  const output = scratch.path();
  const abort = new AbortController();
  const onProgress = () => existsSync(`${output}.checkpoint`) && abort.abort();
  await expect(modelOf({ output, epochs: 3, onProgress, signal: abort.signal })).rejects.toThrow(/abort/i);
  expect(await train({ inputs: [corpus], output, epochs: 3, seed: 2 })).toMatchObject({ resumedAfter: 0 });
});

describe('the command', () => {
  test('reports the architecture, the language and the held-out accuracy', () => {
    const { status, stdout } = halvec([
      'train',
      corpus,
      '-o',
      scratch.path(),
      '--preset',
      'scsr',
      '--lang',
      'pl',
      '--epochs',
      '1',
    ]);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /window of 5, 150 hidden.*\n.*a sentence's tags together[\s\S]*language +pl\n[\s\S]*held out +\d/,
    );
  });

  test.each([
    [['-o', corpus], 1, 'this exists and is not a model'],
    [['-o', scratch.root], 1, 'this exists and is not a model'],
    [['--vectors', scratch.path('absent')], 1, 'absent: no such file'],
    [['--preset', 'scs'], 2, 'give --vectors'],
    [['--method', 'maxent', '--preset', 'scs'], 2, '--preset is for neural.'],
    [['--epochs', '0'], 2, '--epochs must be'],
    [['--learning-rate', '0'], 2, '--learning-rate must be'],
  ])('refuses %j', (options, status, message) => {
    const result = halvec(['train', corpus, '-o', scratch.path(), ...options]);
    expect(result.stderr).toContain(message);
    expect(result.status).toBe(status);
  });
});
