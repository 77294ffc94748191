// Vectors for 2,000 words that were taken out of the text, beside fastText's from the same remaining tokens.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadVectors } from '../../src/index.ts';
import { freshPath, halvec, inTurns, measure, row, THREADS } from './harness.js';
import { commonestTags, purityOf, taggedPart } from './purity.js';
import { withoutWords } from './removed-words.js';
import { FASTTEXT, keptVectors } from './trainers.js';

const PRESETS = ['default', 'semantic', 'subword'];
const RUNS = 5;
const PRINTER = fileURLToPath(new URL('vectors/print-word-vectors.js', import.meta.url));

/** Times a command that prints a line of a word and its vector for each removed word, and scores those lines. */
async function judge(command, vocabulary, words, tags) {
  // The median, since a kept model may have left the page cache.
  const [{ seconds, output }] = inTurns([() => measure(command, { stdin: words })], RUNS);
  const queries = output
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '))
    .map(([word, ...numbers]) => [word, numbers.some(Number) && numbers.map(Number)]);
  return { seconds, purity: 100 * purityOf(taggedPart(await loadVectors(vocabulary), tags), tags, queries) };
}

export default async function* () {
  for (const name of ['pt', 'pl']) {
    const { words, tokens } = await withoutWords(name);
    const tags = await commonestTags(name);
    const { folder, vectors } = await keptVectors('fastText', `${name}-removed`, tokens);
    const theirs = await judge(
      [FASTTEXT, 'print-word-vectors', join(folder, 'vectors.bin')],
      vectors,
      words,
      tags,
    );
    for (const preset of PRESETS) {
      const space = freshPath('unseen-space');
      const options = ['--tokenized', '--lang', name, '--preset', preset, '--threads', THREADS];
      measure(halvec('build', tokens, '-o', space, ...options));
      const ours = await judge([process.execPath, PRINTER, space], space, words, tags);
      yield row(`${name}, ${preset}: tag purity`, 'fastText', ours.purity, theirs.purity, '%', 'higher');
      yield row(`${name}, ${preset}: load, infer and print`, 'fastText', ours.seconds, theirs.seconds, 's');
    }
  }
}
