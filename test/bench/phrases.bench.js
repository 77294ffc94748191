// `build --phrases --cased` beside the default build, and the finding of phrases beside gensim's.
import { count } from '../../src/index.ts';
import { buildCorpus, tokensOf } from './corpora.js';
import { measure, python, row, timeAndMemory } from './harness.js';

const CONNECTORS = 'a as com da das de do dos e em na no o os para por um uma'.split(' ');

/** From a space's spool, on one thread, as gensim has. */
async function findingSeconds(space) {
  const starts = {};
  const onProgress = ({ stage }) => {
    starts[stage] ??= performance.now();
  };
  await count({ output: space, phrases: true, threads: 1, onProgress });
  return (starts['counting terms'] - starts['listing forms']) / 1000;
}

export default async function* () {
  const plain = buildCorpus('pt', 'plain');
  yield* timeAndMemory('pt', 'the default build', buildCorpus('pt', 'terms', '--phrases', '--cased'), plain);
  const theirs = Number(measure(python('phrases.py', await tokensOf('pt'), ...CONNECTORS)).output);
  yield row(
    'pt: finding phrases, one thread',
    'gensim Phrases',
    await findingSeconds(plain.vectors),
    theirs,
    's',
  );
}
