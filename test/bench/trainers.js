// Other trainers of word vectors, each on ready-made tokens with window 5 and min-count 5.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freshPath, measure, peerPath, prepared, python, THREADS } from './harness.js';

/** The time is of training alone. */
export function word2vec(method, tokens, output, dimensions = 100, seed = 1) {
  const run = measure(python('word2vec.py', method, tokens, output, dimensions, THREADS, seed));
  return { ...run, seconds: Number(run.output) };
}

export const FASTTEXT = process.env.HALVEC_FASTTEXT ?? 'fasttext';

const glove = (program, ...args) => [join(peerPath('HALVEC_GLOVE'), program), '-verbose', 0, ...args];

/** GloVe's two counting programs, which have no threads. */
export function countWithGlove(stdin) {
  const [vocabulary, pairs, overflow] = ['vocabulary', 'pairs', 'overflow'].map((name) =>
    freshPath(`glove.${name}`),
  );
  const listing = measure(glove('vocab_count', '-min-count', 5), { stdin, stdout: vocabulary });
  const options = ['-vocab-file', vocabulary, '-window-size', 5, '-overflow-file', overflow];
  return {
    vocabulary,
    pairs,
    runs: [listing, measure(glove('cooccur', ...options), { stdin, stdout: pairs })],
  };
}

/** Each leaves `vectors.FORMAT` in a folder, and returns its runs. */
const TRAINERS = {
  'skip-gram': {
    vectors: 'vectors.bin',
    train: (tokens, stem, dimensions) => [word2vec('skip-gram', tokens, `${stem}.bin`, dimensions)],
  },
  fastText: {
    vectors: 'vectors.vec',
    train(tokens, stem, dimensions) {
      const options = ['-dim', dimensions, '-thread', THREADS, '-verbose', 0];
      return [measure([FASTTEXT, 'skipgram', '-input', tokens, '-output', stem, ...options])];
    },
  },
  GloVe: {
    vectors: 'vectors.txt',
    train(tokens, stem, dimensions) {
      const { vocabulary, pairs, runs } = countWithGlove(tokens);
      const shuffled = freshPath('glove.shuffled');
      const shuffling = glove('shuffle', '-temp-file', freshPath('glove.shuffling'), '-seed', 1);
      // The iterations and the cut-off are those of GloVe's own example for a corpus of this size.
      const settings = ['-vector-size', dimensions, '-iter', 15, '-x-max', 10, '-seed', 1];
      const files = ['-input-file', shuffled, '-vocab-file', vocabulary, '-save-file', stem];
      runs.push(measure(shuffling, { stdin: pairs, stdout: shuffled }));
      runs.push(measure(glove('glove', ...files, ...settings, '-threads', THREADS)));
      for (const path of [pairs, shuffled]) rmSync(path);
      return runs;
    },
  },
};

/** Vectors that take up to half an hour to train, so they are kept between runs, with their CPU time. */
export async function keptVectors(trainer, name, tokens, dimensions = 100) {
  const { vectors, train } = TRAINERS[trainer];
  const folder = await prepared(`${name}-${trainer}-${dimensions}`, (folder) => {
    mkdirSync(folder);
    const runs = train(tokens, join(folder, 'vectors'), dimensions);
    writeFileSync(join(folder, 'cpu-seconds'), `${runs.reduce((sum, run) => sum + run.cpuSeconds, 0)}`);
  });
  const cpuSeconds = Number(readFileSync(join(folder, 'cpu-seconds'), 'utf8'));
  return { folder, vectors: join(folder, vectors), cpuSeconds };
}
