// `count --tokenized` beside GloVe's vocab_count and cooccur, which have no threads.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tokensOf } from './corpora.js';
import { freshPath, halvec, measure, peerPath, row, THREADS, timeAndMemory } from './harness.js';

const megabytes = (path) => statSync(path).size / 2 ** 20;
const folderMegabytes = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + megabytes(join(folder, name)), 0);

export default async function* () {
  const glove = (program, ...args) => [join(peerPath('HALVEC_GLOVE'), program), '-verbose', 0, ...args];
  const stdin = await tokensOf('pt');
  const [space, vocabulary, pairs] = ['counted', 'glove.vocabulary', 'glove.pairs'].map(freshPath);
  const ours = measure(halvec('count', stdin, '--tokenized', '-o', space, '--threads', THREADS));
  const listing = measure(glove('vocab_count', '-min-count', 5), { stdin, stdout: vocabulary });
  const options = [
    '-vocab-file',
    vocabulary,
    '-window-size',
    5,
    '-overflow-file',
    freshPath('glove.overflow'),
  ];
  const counting = measure(glove('cooccur', ...options), { stdin, stdout: pairs });
  yield* timeAndMemory('pt', 'GloVe', ours, { ...counting, seconds: listing.seconds + counting.seconds });
  yield row(
    'pt: size of the counts',
    'GloVe',
    folderMegabytes(join(space, 'counts')),
    megabytes(pairs),
    'MB',
  );
  freshPath('glove.pairs');
}
