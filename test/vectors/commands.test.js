import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { BIN, halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { ROYALS, wordsOf } from './support.js';

const scratch = scratchFolder();
const asText = (entries) => entries.map(([word, vector]) => `${word} ${vector.join(' ')}\n`).join('');
const vectors = scratch.file(asText(ROYALS));
const json = (args, options) => JSON.parse(halvec([...args, '--json'], options).stdout);

test('neighbors answers words, split expressions and vectors', () => {
  const answers = json([
    'neighbors',
    vectors,
    'Rei',
    'rei',
    '-',
    'homem',
    '+',
    'mulher',
    '[0, 0, 0, -1]',
    '-k',
    '1',
  ]);
  expect(answers).toEqual([
    { word: 'Rei', neighbors: [{ word: 'príncipe', similarity: expect.closeTo(0.975, 2) }] },
    { word: 'rei - homem + mulher', neighbors: [{ word: 'rainha', similarity: expect.any(Number) }] },
    { word: '[0,0,0,-1]', neighbors: [{ word: 'lisboa', similarity: expect.any(Number) }] },
  ]);
});

test('neighbors names the unknown words of standard input, and answers the others', () => {
  const { status, stdout, stderr } = halvec(['neighbors', vectors, '--json'], {
    input: '\ufeffrei\r\n\r\nrainah\r\n homem ',
  });
  expect(wordsOf(JSON.parse(stdout))).toEqual(['rei', 'homem']);
  expect(stderr).toBe('halvec: "rainah" is not in the vocabulary. Near spellings: rainha.\n');
  expect(status).toBe(1);
});

test('neighbors explains an empty word, and an expression without its spaces', () => {
  expect(halvec(['neighbors', vectors, '']).status).toBe(2);
  expect(halvec(['neighbors', vectors, 'rei-homem+mulher']).stderr).toContain('a space on each side');
});

test.runIf(process.platform === 'linux')(
  'neighbors prompts on a terminal, and goes on after a mistake',
  () => {
    const command = [process.execPath, BIN, 'neighbors', vectors, '-k', '1']
      .map((part) => `'${part}'`)
      .join(' ');
    const { status, stdout } = spawnSync('script', ['-qec', command, '/dev/null'], {
      input: 'zzz\nrei\n',
      encoding: 'utf8',
      timeout: 20_000,
    });
    expect(stdout).toMatch(/Type a word[\s\S]*"zzz" is not[\s\S]*príncipe/);
    expect(status).toBe(0);
  },
);

test('similarity and analogy take arguments or lines', () => {
  expect(halvec(['similarity', vectors, 'homem', 'mulher']).stdout).toBe('0.0099\n');
  expect(
    json(['similarity', vectors], { input: 'rei rei\nrei - homem + mulher [1, 0, 1, 0]\n' }),
  ).toMatchObject([
    { first: 'rei', similarity: expect.closeTo(1) },
    { first: 'rei - homem + mulher', second: '[1,0,1,0]' },
  ]);
  const answer = { word: 'rei + mulher - homem', neighbors: [{ word: 'rainha' }] };
  expect(json(['analogy', vectors, 'homem', 'rei', 'mulher', '-k', '1'])).toMatchObject(answer);
  expect(
    json(['analogy', vectors, '-k', '1'], { input: 'homem rei mulher\nrei + mulher - homem' }),
  ).toMatchObject([answer, answer]);
  expect(halvec(['analogy', vectors, 'homem', 'rei']).status).toBe(2);
});

test('compare sets neighbours side by side, and says which table lacks a word', () => {
  const after = scratch.file(asText(ROYALS.filter(([word]) => word !== 'príncipe')));
  const { stdout } = halvec(['compare', vectors, after, 'rei', '-k', '2']);
  expect(stdout).toMatch(
    /^rei: 50.0% overlap\n.*\n1 +príncipe .* homem .* was 2\n2 +homem .* rainha .* new\n$/,
  );
  expect(halvec(['compare', vectors, after]).stdout).toContain(
    'overlap by 100.0% over the 5 most frequent of 5',
  );
  expect(halvec(['compare', vectors, vectors]).stdout).toMatch(/none has moved\.\n$/);
  expect(halvec(['compare', vectors, after, 'príncipe']).stderr).toContain(`${after}: "príncipe" is not`);
});

test('export pipes', () => {
  const piped = halvec(['export', '-', '-o', '-', '--top', '1'], { input: asText(ROYALS) });
  expect(piped.stdout).toBe('1 4\nrei 1.0 1.0 0 0.1\n');
});

test('a program that searches exactly loads no native addon', () => {
  const module = JSON.stringify(new URL('../../dist/index.js', import.meta.url));
  const program = `const { loadVectors } = await import(${module});
    console.log((await loadVectors(${JSON.stringify(vectors)})).neighbors('rei')[0].word);`;
  const { stdout } = spawnSync(process.execPath, ['--no-addons', '--input-type=module', '-e', program], {
    encoding: 'utf8',
  });
  expect(stdout).toBe('príncipe\n');
});
