import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { build, loadVectors } from '../../src/index.ts';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const PROSE = 'corpora/text/contos-e-costumes.txt';

async function vectorsOf(inputs, options) {
  const output = scratch.path();
  await build({ inputs, output, minCount: 2, dim: 20, threads: 1, ...options });
  return loadVectors(output);
}

const meanCosine = (before, after) =>
  [...before.words].reduce((sum, word) => sum + after.similarity(word, [...before.vector(word)]), 0) /
  before.size;

// Rare words, whose ranks all change.
const added = scratch.file(
  `${readFileSync(PROSE, 'utf8').split(' ').slice(300, 308).join(' ')} abacate abacate\n`,
);

test.each(['default', 'semantic', 'subword', 'paper'])(
  '%s vectors hold still when a line is added',
  async (preset) => {
    const [before, after] = await Promise.all(
      [[PROSE], [PROSE, added]].map((inputs) => vectorsOf(inputs, { preset })),
    );
    expect([...after.words].slice(0, before.size)).not.toEqual([...before.words]);
    expect(meanCosine(before, after)).toBeGreaterThan(0.95);
  },
);

test.each(['default', 'semantic', 'subword'])('%s vectors hardly depend on the seed', async (preset) => {
  const [first, second] = await Promise.all([1, 2].map((seed) => vectorsOf([PROSE], { preset, seed })));
  expect(meanCosine(first, second)).toBeGreaterThan(0.95);
});
