import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { corpusConvert, corpusSplit, corpusStats } from '../../src/index.ts';
import { halvec } from '../support/cli.js';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';

const { file, path } = scratchFolder();
const numbered = (...numbers) => numbers.map((number) => `${number}_NUM ._PU\n`).join('');
const range = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe('convert', () => {
  test('takes the format from the extension, and numbers new CoNLL-U sentences', async () => {
    const output = path('out.conllu');
    expect(await corpusConvert({ inputs: [file(numbered(7, 8))], output })).toEqual({
      sentences: 2,
      tokens: 4,
    });
    expect(readFileSync(output, 'utf8')).toContain(
      '\n\n# sent_id = 2\n# text = 8 .\n1\t8\t_\tNUM\t_\t_\t_\t_\t_\t_\n',
    );
  });

  test('works in a pipe', () => {
    expect(halvec(['corpus', 'convert', '-', '--to', 'tsv'], { input: numbered(1) }).stdout).toBe(
      '1\tNUM\n.\tPU\n\n',
    );
  });

  test('never replaces its input, under any name', async () => {
    const input = file(numbered(1));
    symlinkSync(input, path('link'));
    await expect(corpusConvert({ inputs: [input], output: path('link'), to: 'tsv' })).rejects.toThrow(
      /one of the inputs/,
    );
    expect(readFileSync(input, 'utf8')).toBe(numbered(1));
  });

  test('leaves no output after bad input', () => {
    const output = path();
    const { status, stderr } = halvec([
      'corpus',
      'convert',
      file(`${numbered(1, 2)}3 ._PU\n`, 'bad.txt'),
      '-o',
      output,
    ]);
    expect([status, existsSync(output)]).toEqual([1, false]);
    expect(stderr).toMatch(/^halvec: \S+bad.txt:3: .*\n$/);
  });
});

describe('split', () => {
  const contents = ({ files }) => files.map((part) => readFileSync(part.path, 'utf8'));

  test('sets every tenth sentence aside', async () => {
    const parts = await corpusSplit({ inputs: [file(numbered(...range(21)))], output: path() });
    expect(contents(parts)).toEqual([
      numbered(...range(21).filter((number) => number % 10)),
      numbered(10, 20),
    ]);
  });

  test('tests each sentence in one fold', async () => {
    const parts = await corpusSplit({ inputs: [file(numbered(...range(4)))], output: path(), folds: 3 });
    expect(contents(parts)).toEqual(
      [[2, 3], [1, 4], [1, 3, 4], [2], [1, 2, 4], [3]].map((part) => numbered(...part)),
    );
  });

  test('refuses too few sentences, and a folder that holds its input', async () => {
    const inputs = [file(numbered(...range(12)), 'parts/test.txt')];
    await expect(corpusSplit({ inputs, output: path(), folds: 13 })).rejects.toThrow(/too few/);
    await expect(corpusSplit({ inputs, output: path('parts') })).rejects.toThrow(/one of the inputs/);
    expect(existsSync(path('parts/train.txt'))).toBe(false);
  });
});

describe('stats', () => {
  test('counts each input and the total', () => {
    const inputs = [file(numbered(1, 2)), file('mar\tN\n1\tN\n')];
    const stats = JSON.parse(halvec(['corpus', 'stats', ...inputs, '--json']).stdout);
    expect(stats).toMatchObject({ sentences: 3, tokens: 6, forms: 4, tags: { N: 2, NUM: 2, PU: 2 } });
    expect(stats.inputs[1]).toEqual({ name: inputs[1], sentences: 1, tokens: 2, forms: 2, tags: { N: 2 } });
    expect(halvec(['corpus', 'stats', ...inputs]).stdout).toMatch(/^NUM +2 +0 +2$/m);
  });

  test.skipIf(!hasData)('gives Table 1 of Mac-Morpho Revisited', async () => {
    const inputs = ['train', 'test'].map((part) => dataPath(`tagged/macmorpho-2013/${part}.txt`));
    const stats = await corpusStats({ inputs });
    expect(stats.inputs).toMatchObject([
      { sentences: 44_991, tags: { ADJ: 39_009, 'PREP+ART': 52_579, PU: 124_881 } },
      { sentences: 4999, tags: { ADJ: 4264, 'PREP+ART': 5680, PU: 14_025 } },
    ]);
    expect([Object.keys(stats.tags).length, stats.tags.N]).toEqual([30, 201_016]);
  });
});
