import { expect, test } from 'vitest';
import { build, exportVectors, loadVectors, neighbors } from '../../src/index.ts';
import { randomParagraphs, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';
import { entriesOf, tableOf } from './support.js';

const scratch = scratchFolder();
const text = textOf(randomParagraphs({ paragraphs: 100, words: 50 }));

async function built(contents, preset) {
  const output = scratch.path();
  return {
    output,
    ...(await build({ inputs: [scratch.file(contents)], output, preset, dim: 3, minCount: 5, threads: 1 })),
  };
}

test.each(['default', 'semantic', 'paper'])(
  'a word that stands alone has no vector in a %s space',
  async (preset) => {
    const { output, wordsWithoutVector } = await built(text + 'só\n'.repeat(999), preset);
    const table = await loadVectors(output);
    expect([wordsWithoutVector, table.has('só')]).toEqual([1, false]);
    expect(entriesOf(table).filter(([, vector]) => !vector.some(Boolean))).toEqual([]);
  },
);

test('the other words keep their frequencies, and are explained by their own counts', async () => {
  const answers = [];
  for (const alone of ['', 'só\n'.repeat(999)]) {
    const { output } = await built(text + alone);
    const [answer] = await neighbors({ vectors: output, queries: ['w7'], k: 99, explain: true });
    answers.push([
      (await loadVectors(output)).entry('w7'),
      answer.neighbors.find(({ word }) => word === 'w2').contexts,
    ]);
  }
  expect(answers[1]).toEqual(answers[0]);
});

const ENTRIES = [
  ['<pad>', [0, 0]],
  ['a', [1, 0]],
  ['*rare*', [0, -0]],
  ['b', [0, 2]],
];

test.each(['word2vec', 'word2vec-binary', 'npy', 'halvec', 'nlpnet'])(
  'an export to %s has no row of zeros',
  async (to) => {
    const output = scratch.path();
    expect(await exportVectors({ vectors: tableOf(ENTRIES), output, to })).toMatchObject({ zeros: 2 });
    const entries = entriesOf(await loadVectors(output));
    expect(entries.slice(0, to === 'nlpnet' ? -3 : undefined)).toEqual([ENTRIES[1], ENTRIES[3]]);
    expect(entries.every(([, vector]) => vector.some(Boolean))).toBe(true);
  },
);

test('a table of nothing else is refused', () =>
  expect(exportVectors({ vectors: tableOf([ENTRIES[0]]), output: scratch.path() })).rejects.toThrow(
    'all zeros',
  ));
