// What all commands have in common.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createProgram } from '../../src/cli/main.ts';
import { stock } from '../docs/stock.js';
import { BIN, halvec } from '../support/cli.js';
import { COMMANDS } from '../support/commands.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const cwd = scratch.root;
const run = (line, stdin) => halvec(line.split(' '), { cwd, input: stdin && readFileSync(join(cwd, stdin)) });

beforeAll(() => stock(cwd));

const ACCEPTED = 'accepted';

/** What the parser prints for these arguments, or `ACCEPTED` where it would begin the action. */
function parse(args) {
  let text = '';
  const write = (more) => {
    text += more;
  };
  const program = createProgram().hook('preAction', () => {
    write(ACCEPTED);
    throw new Error('nothing is to run');
  });
  for (const command of [program, ...program.commands.flatMap((part) => [part, ...part.commands])])
    command.configureOutput({ writeOut: write, writeErr: write });
  expect(() => program.parse(args, { from: 'user' })).toThrow();
  return text;
}

test.each(COMMANDS)('$name has examples in its help, and its parser accepts them', ({ name, path }) => {
  const [, examples] = parse([...path, '--help']).split('Examples:');
  expect(examples).toContain(`  halvec ${name}`);
  for (const [, line] of examples.matchAll(/^ {2}halvec ([^<>\n]*)/gm))
    expect(parse(line.match(/"[^"]*"|\S+/g)), line).toBe(ACCEPTED);
});

/** A run of each command that ends by itself and needs no server, with the file that may come on standard input. */
const RUNS = {
  extract: ['- -o out/text', 'news.txt'],
  build: ['- -o out/built --dim 4', 'news/2025.txt'],
  count: ['- -o out/counted', 'web/pages.txt'],
  merge: ['pt -o out/merged'],
  reduce: ['pl --dim 3'],
  info: ['-', 'cbow.vec'],
  neighbors: ['- rei - homem + mulher', 'cbow.vec'],
  similarity: ['- rei rainha', 'cbow.vec'],
  analogy: ['- homem rei mulher', 'cbow.vec'],
  embed: ['pt - -o out/texts.npy', 'news.txt'],
  compare: ['pt - rei', 'cbow.vec'],
  evaluate: ['pt --similarity -', 'pairs.tsv'],
  export: ['pt --vocabulary - -o out/some.vec', 'words.txt'],
  train: ['- --method brill -o out/brill.model', 'train.txt'],
  tag: ['pt.model - --encoding latin1', 'plnbr/1994/a.txt'],
  score: ['- pt.model', 'test.txt'],
  vote: ['test.txt - -o out/voted.txt', 'test.txt'],
  ensemble: ['pt.model pt.model -o out/both.model'],
  shrink: ['pt.model --max-words 20 -o out/small.model'],
  crossval: ['- --methods brill --folds 2 -o out/folds', 'train.txt'],
  'corpus convert': ['- -o out/test.conllu', 'test.txt'],
  'corpus stats': ['-', 'test.txt'],
  'corpus split': ['- -o out/parts', 'train.txt'],
  'corpus revise': ['- --encoding latin1 -o out/revised.txt', 'mac_morpho/a.txt'],
  'corpus reanalyse': ['- --lexicon pl.lexicon -o out/nkjp.xml', 'nkjp/part.xml'],
  lexicon: ['- -o out/pl.lexicon', 'polimorf.tab'],
};

test('the table of runs leaves out only the commands that need a network', () => {
  const missing = COMMANDS.map(({ name }) => name).filter((name) => !RUNS[name]);
  expect(missing).toEqual(['download', 'worker', 'serve']);
});

test.each(Object.entries(RUNS))('%s prints one JSON value and no colour, given %j', (name, [args, stdin]) => {
  const { status, stdout, stderr } = run(`${name} ${args} --json`, stdin);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toBeTypeOf('object');
  expect(stdout + stderr).not.toContain('\x1b');
});

const STREAMS = [
  ['extract news.txt', /^O rei chegou.*\n\n$/],
  ['tag pt.model news.txt', /^(?:\S+_\S+\s)+$/],
  ['vote test.txt test.txt', /^(?:\S+_\S+\s)+$/],
  ['export pt --top 1', /^1 16\n.*\n$/],
  ['corpus convert test.txt --to tsv', /^(?:\S+\t\S+\n+)+$/],
  ['corpus revise mac_morpho --encoding latin1', /^Ele_PROPESS está_V na_PREP\+ART praça_N \._PU\n$/],
  ['corpus reanalyse nkjp --lexicon pl.lexicon', /^<\?xml.*>\n$/s],
];

test.each(STREAMS)('%s -o - writes its text, and nothing else, to standard output', (line, text) => {
  const { status, stdout } = run(`${line} -o -`);
  expect([status, existsSync(join(cwd, '-'))]).toEqual([0, false]);
  expect(stdout).toMatch(text);
});

test.each([...STREAMS.map(([line]) => `${line} -o -`), 'neighbors pt rei', 'info pt', '--help'])(
  '%s ends quietly on a closed pipe',
  async (line) => {
    const child = spawn(process.execPath, [BIN, ...line.split(' ')], { cwd });
    child.stdout.destroy();
    const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect(status).toBe(0);
    expect(errors.join('')).not.toMatch(/halvec:|EPIPE/);
  },
);

test.each([
  ['biuld news -o new', 2, /^halvec: unknown command.*Did you mean build/s],
  ['corpus stat test.txt', 2, /Did you mean stats/],
  ['build news -o new --windw 3', 2, /Did you mean --window/],
  ['build news -o new --window 0', 2, /--window must be/],
  ['build -o new', 2, /name an input/],
  ['build news -o -', 2, /a space cannot go to standard output/],
  ['train train.txt -o -', 2, /a model cannot go to standard output/],
  ['lexicon polimorf.tab -o -', 2, /a lexicon cannot go to standard output/],
  ['corpus split train.txt -o -', 2, /a folder cannot go to standard output/],
  ['export pt --to npy -o -', 2, /npy cannot go to standard output/],
  ['tag - news.txt', 2, /a model cannot come from standard input/],
  ['reduce -', 2, /a space cannot come from standard input/],
  ['score - -', 2, /standard input can be read only once/],
  ['train - --vectors - -o new', 2, /standard input can be read only once/],
  ['corpus revise mac_morpho -o - --json', 2, /the text needs -o FILE/],
  ['build missing.txt -o new', 1, /missing\.txt: no such file/],
  ['reduce new', 1, /no space is here/],
  ['tag news.txt news.txt -o new', 1, /not a file that halvec wrote/],
])('%s fails with status %i, in plain words, and leaves nothing', (line, status, message) => {
  const { status: found, stdout, stderr } = run(line);
  const left = ['new', '-'].filter((name) => existsSync(join(cwd, name)));
  expect([found, stdout, left]).toEqual([status, '', []]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('help is the same as the build wrote it and as the parser gives it', () => {
  const [quick, usual] = ['tag --help', 'help tag'].map((line) => run(line).stdout);
  expect(quick).toContain('Usage: halvec tag');
  expect(quick).toBe(usual);
});

test('a query that ends like a call for help is answered as any other', () => {
  const { status, stderr } = halvec(['analogy', 'pt', 'homem', 'rei', 'rei -h'], { cwd });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^halvec: "rei -h" is not in the vocabulary[^\n]*\n$/);
});
