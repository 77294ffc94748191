// `count --tokenized` beside GloVe's vocab_count and cooccur, which have no threads.
import { join } from 'node:path';
import { tokensOf } from './corpora.js';
import {
  fileMegabytes,
  folderMegabytes,
  freshPath,
  halvec,
  measure,
  peerPath,
  row,
  THREADS,
  timeAndMemory,
} from './harness.js';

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
    fileMegabytes(pairs),
    'MB',
  );
  freshPath('glove.pairs');
}
