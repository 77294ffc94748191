// Loading, a first answer from a cold start, and exact search, beside gensim.
import { join } from 'node:path';
import { halvec, inTurns, measure, python, row, THREADS } from '../harness.js';
import { library, ONE_THREAD, report } from './tables.js';

const STARTS = 5;

/** The share of the `wanted` neighbours that were found. */
export function recallOf(found, wanted) {
  const hits = wanted.flatMap((words, query) => words.map((word) => found[query].includes(word)));
  return hits.filter(Boolean).length / hits.length;
}

export function* lookupRows(name, folder, word, queries) {
  const file = (ending) => join(folder, `vectors.${ending}`);
  const gensim = (...args) => python('keyed_vectors.py', ...args);
  // Kept files may have left the page cache, which the side that goes first would pay for.
  const endings = ['txt', 'bin', 'halvec', 'kv', 'kv.vectors.npy'];
  measure(['cat', ...endings.map(file)], { stdout: '/dev/null' });
  for (const [format, ending] of Object.entries({ text: 'txt', binary: 'bin' })) {
    const [ours, theirs] = [library, gensim].map((side) => report(side('load', file(ending))).seconds);
    yield row(`${name}: load word2vec ${format}`, 'gensim', ours, theirs, 's');
  }
  const commands = [halvec('neighbors', file('halvec'), word), gensim('neighbors', file('kv'), word)];
  const starts = inTurns(
    commands.map((command) => () => measure(command)),
    STARTS,
  ).map(({ seconds }) => seconds);
  yield row(`${name}: start, answer one word, exit`, 'gensim, memory-mapped', ...starts, 's');

  const asked = [join(folder, 'queries.json'), queries];
  const { single, batched } = report(library('search', file('halvec'), ...asked));
  const theirs = report(gensim('search', file('kv'), ...asked), ONE_THREAD);
  const threaded = report(gensim('search', file('kv'), ...asked), {
    env: { OPENBLAS_NUM_THREADS: String(THREADS) },
  });
  const rate = (job, peer, ours, peers) =>
    row(`${name}: ${job}, one thread`, peer, ours.rate, peers, '/s', 'higher');
  yield rate('single queries', 'most_similar', single, theirs.rate);
  yield rate('batched queries', 'most_similar', batched, theirs.rate);
  yield rate('single queries', `most_similar on ${THREADS} threads`, single, threaded.rate);
  yield rate('batched queries', 'NumPy matrix product', batched, theirs.matrixRate);
  const agreement = Math.min(...[single, batched].map(({ found }) => recallOf(found, theirs.found)));
  yield row(`${name}: the same ten words`, 'most_similar', 100 * agreement, 100, '%', 'higher');
}
