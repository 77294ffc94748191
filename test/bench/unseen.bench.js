// Vectors for 2,000 words that were taken out of the text, beside fastText's from the same remaining tokens.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { streamCorpus } from '../../src/annotated/read.ts';
import { loadVectors } from '../../src/index.ts';
import { selectRows } from '../../src/vectors/table.ts';
import { CORPORA } from './corpora.js';
import { dataPath, freshPath, halvec, inTurns, measure, row, THREADS } from './harness.js';
import { withoutWords } from './removed-words.js';
import { FASTTEXT, keptVectors } from './trainers.js';

const PRESETS = ['default', 'semantic'];
const NEIGHBORS = 5;
const RUNS = 5;
const PRINTER = fileURLToPath(new URL('vectors/print-word-vectors.js', import.meta.url));

/** Each lower-cased word of a tagged corpus, with its most frequent tag. */
async function commonestTags(corpus) {
  const counts = new Map();
  for await (const { sentences } of streamCorpus([corpus], {})) {
    for (const { form, tag } of sentences.flatMap(({ tokens }) => tokens)) {
      const tags = counts.get(form.toLowerCase()) ?? new Map();
      counts.set(form.toLowerCase(), tags.set(tag, (tags.get(tag) ?? 0) + 1));
    }
  }
  return new Map([...counts].map(([word, tags]) => [word, [...tags].sort((a, b) => b[1] - a[1])[0][0]]));
}

/** Times a command that prints a line of a word and its vector for each removed word, and scores those lines. */
async function judge(command, vocabulary, words, tags) {
  // The median, since a kept model may have left the page cache.
  const [{ seconds, output }] = inTurns([() => measure(command, { stdin: words })], RUNS);
  const table = await loadVectors(vocabulary);
  const tagged = selectRows(
    table,
    [...tags.keys()].map((word) => table.words.indexOf(word)).filter((row) => row >= 0),
  );
  const lines = output.trim().split('\n');
  const agreements = lines.flatMap((line) => {
    const [word, ...numbers] = line.trim().split(' ');
    const nearest = numbers.some(Number) ? tagged.neighbors(numbers.map(Number), { k: NEIGHBORS }) : [];
    return nearest.filter((neighbor) => tags.get(neighbor.word) === tags.get(word));
  });
  return { seconds, purity: (100 * agreements.length) / (NEIGHBORS * lines.length) };
}

export default async function* () {
  for (const name of ['pt', 'pl']) {
    const { words, tokens } = await withoutWords(name);
    const tags = await commonestTags(dataPath(CORPORA[name].tagged));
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
