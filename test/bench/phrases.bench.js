// `build --phrases --cased` beside the default build, and the finding of phrases beside gensim's.
import { count } from '../../src/index.ts';
import { buildCorpus, tokensOf } from './corpora.js';
import { measure, python, row, timeAndMemory } from './harness.js';

const CONNECTORS = 'a as com da das de do dos e em na no o os para por um uma'.split(' ');

/** CPU time from a space's spool, on one thread, as gensim has. */
async function findingSeconds(space) {
  const starts = {};
  const onProgress = ({ stage }) => {
    starts[stage] ??= process.cpuUsage();
  };
  await count({ output: space, phrases: true, threads: 1, onProgress });
  const [from, to] = [starts['listing forms'], starts['counting terms']];
  return (to.user + to.system - from.user - from.system) / 1e6;
}

export default async function* () {
  const plain = buildCorpus('pt', 'plain');
  const terms = buildCorpus('pt', 'terms', '--phrases', '--cased');
  yield* timeAndMemory('pt', 'the default build', terms, plain);
  yield row('pt: CPU time', 'the default build', terms.cpuSeconds, plain.cpuSeconds, 's');
  const theirs = Number(measure(python('phrases.py', await tokensOf('pt'), ...CONNECTORS)).output);
  yield row(
    'pt: finding phrases, CPU time',
    'gensim Phrases',
    await findingSeconds(plain.vectors),
    theirs,
    's',
  );
}
