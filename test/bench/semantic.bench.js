// `build --preset semantic` beside skip-gram, which is timed in the same run, and beside the kept trainers.
import { buildCorpus, CORPORA, scoreCells, scoresOf, tokensOf } from './corpora.js';
import { freshPath, inTurns } from './harness.js';
import { figure, times } from './tables.js';
import { keptVectors, word2vec } from './trainers.js';

export const layout = {
  texts: ['Corpus', 'Vectors'],
  figures: ['Wall time', 'CPU time', 'Ratio', 'Analogies', 'SimLex', 'WordSim', 'Tag purity'],
  cellsOf: ({ corpus, trainer, seconds, cpuSeconds, ratio, scores }) => [
    corpus,
    trainer,
    figure(seconds, 's'),
    figure(cpuSeconds, 's'),
    times(ratio),
    ...scoreCells(scores),
  ],
};

const build = (name, dimensions) =>
  buildCorpus(name, `semantic-${dimensions}`, '--preset', 'semantic', '--dim', dimensions);

async function* compare(name, dimensions, { timed = [], kept, rounds = 1 }) {
  const corpus = dimensions === 100 ? name : `${name}, ${dimensions} dimensions`;
  const judged = (trainer, run, ratio) => ({
    corpus,
    trainer,
    ...run,
    ratio,
    scores: scoresOf(CORPORA[name], run.vectors),
  });
  const tokens = await tokensOf(name);
  const [ours] = inTurns([() => build(name, dimensions)], rounds);
  yield judged('halvec', ours);
  for (const method of timed) {
    const vectors = freshPath(`${name}-${method}.bin`);
    const theirs = word2vec(method, tokens, vectors, dimensions);
    yield judged(method, { ...theirs, vectors }, theirs.seconds / ours.seconds);
  }
  for (const trainer of kept) {
    const theirs = await keptVectors(trainer, name, tokens, dimensions);
    yield judged(trainer, theirs, theirs.cpuSeconds / ours.cpuSeconds);
  }
}

export default async function* () {
  for (const name of ['pt', 'pt-wikipedia', 'en']) {
    // A build of a few seconds is at the mercy of one slow moment.
    const rounds = name === 'en' ? 3 : 1;
    yield* compare(name, 100, { timed: ['skip-gram'], kept: ['fastText', 'GloVe'], rounds });
  }
  yield* compare('pl', 100, { kept: ['fastText'] });
  yield* compare('pt', 300, { kept: ['skip-gram', 'fastText', 'GloVe'] });
}
