// `count --tokenized` beside GloVe's vocab_count and cooccur.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { tokensOf } from './corpora.js';
import {
  fileMegabytes,
  folderMegabytes,
  freshPath,
  halvec,
  measure,
  row,
  THREADS,
  timeAndMemory,
} from './harness.js';
import { countWithGlove } from './trainers.js';

export default async function* () {
  const [tokens, space] = [await tokensOf('pt'), freshPath('counted')];
  const ours = measure(halvec('count', tokens, '--tokenized', '-o', space, '--threads', THREADS));
  const { pairs, runs } = countWithGlove(tokens);
  const [listing, counting] = runs;
  yield* timeAndMemory('pt', 'GloVe', ours, { ...counting, seconds: listing.seconds + counting.seconds });
  yield row(
    'pt: size of the counts',
    'GloVe',
    folderMegabytes(join(space, 'counts')),
    fileMegabytes(pairs),
    'MB',
  );
  rmSync(pairs);
}
