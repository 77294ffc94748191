import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build, count, loadTagger, loadVectors, merge, reduce, train } from '../../src/index.ts';
import { randomParagraphs } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file, path } = scratchFolder();

/** `cabo.` stands before a name, `afim.` ends sentences too, and `lar` is a word. */
const textOf = (seed) =>
  randomParagraphs({ paragraphs: 60, words: 50, seed })
    .map((words, at) => {
      const some = `${words.join(' ')} fim`;
      return `${some} cabo. Lima ${some} afim. ${some} lar e lar. ${some} ${['afim', 'lar', 'fim'][at % 3]}.\n`;
    })
    .join('');
const inputs = [1, 2].map((seed) => file(textOf(seed)));
const bytesOf = (space) => readFileSync(join(space, 'vectors.halvec')).toString('base64');

test('counts show abbreviations, however they were gathered, and a model gets them', async () => {
  const [whole, added, part, merged, model] = Array.from({ length: 5 }, () => path());
  await build({ inputs, output: whole, dim: 4, threads: 1 });
  expect((await loadVectors(whole)).abbreviations.toSorted()).toEqual([
    ['afim', 'closing'],
    ['cabo', 'leading'],
  ]);

  await count({ inputs: [inputs[0]], output: added, threads: 2 });
  await count({ inputs: [inputs[1]], output: part, threads: 1 });
  await merge({ spaces: [part, added], output: merged, threads: 1 });
  await reduce({ space: merged, dim: 4, threads: 1 });
  await build({ inputs: [inputs[1]], output: added, add: true, dim: 4, threads: 2 });
  expect([bytesOf(added), bytesOf(merged)]).toEqual([bytesOf(whole), bytesOf(whole)]);

  const corpus = file(treebank(PORTUGUESE).repeat(5));
  await train({ inputs: [corpus], output: model, vectors: whole, epochs: 1, threads: 1 });
  const sentences = (await loadTagger(model)).tag('Viu o cabo. Pereira ontem. Viu o lar. Pereira saiu.');
  expect(sentences.map(({ tokens }) => tokens[2].form)).toEqual(['cabo.', 'lar', '.']);
});
