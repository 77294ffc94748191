import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { halvecWithPeak } from '../../support/cli.js';
import { scratchFolder } from '../../support/scratch.js';
import { asWordTag, toySentences } from '../toy-language.js';

const { file, path } = scratchFolder();
const text = asWordTag(toySentences(1000));
const tokens = text.split(/\s/).length;
const corpusOf = (size) => file(text.repeat(Math.ceil(size / tokens)));
const trainWithin = (megabytes, corpus, output) =>
  halvecWithPeak(['train', corpus, '-o', output, '--epochs', 1, '--threads', 8, '--memory', `${megabytes}M`]);

test.runIf(process.platform === 'linux')('a corpus that is too large is refused within the limit', () => {
  const output = path();
  const { status, stderr, megabytes } = trainWithin(256, corpusOf(3e6), output);
  expect(status).toBe(1);
  expect(stderr).toContain('does not fit in the memory');
  expect(megabytes).toBeLessThan(256);
  expect(existsSync(output)).toBe(false);
});

test.runIf(process.platform === 'linux')('the memory that a refusal names is enough, and is kept to', () => {
  const corpus = corpusOf(300_000);
  const named = Number(trainWithin(256, corpus, path()).stderr.match(/needs --memory (\d+)M/)[1]);
  const { status, megabytes } = trainWithin(named, corpus, path());
  expect(status).toBe(0);
  expect(megabytes).toBeLessThan(named);
});
