import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { train } from '../../../src/index.ts';
import { BIN } from '../../support/cli.js';
import { scratchFolder } from '../../support/scratch.js';
import { asWordTag, toySentences } from '../toy-language.js';

const { file, path } = scratchFolder();
const text = asWordTag(toySentences(1000));
const tokens = text.split(/\s/).length;
const corpusOf = (size, ending = '') => file(text.repeat(Math.ceil(size / tokens)) + ending);

test('a corpus that is too large is refused before its end is read', async () => {
  const options = { inputs: [corpusOf(1e6, 'no tags here\n')], output: path(), memory: '256M' };
  await expect(train(options)).rejects.toThrow(/does not fit in the memory: it needs `memory: '\d+M'`/);
  expect(existsSync(options.output)).toBe(false);
});

test('a training that is taken on stays within the limit', () => {
  const report = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';
  const args = [
    'train',
    corpusOf(60_000),
    '-o',
    path(),
    '--epochs',
    '1',
    '--memory',
    '256M',
    '--threads',
    '8',
  ];
  const { status, stdout } = spawnSync(process.execPath, ['--import', report, BIN, ...args], {
    encoding: 'utf8',
  });
  expect(status).toBe(0);
  expect(Number(stdout.trim().split('\n').at(-1))).toBeLessThan(256 * 1024);
});
