// `build --preset semantic` beside the trainers whose vectors are kept between runs, by CPU time.
import { buildCorpus, CORPORA, scoreCells, scoresOf, tokensOf } from './corpora.js';
import { inTurns } from './harness.js';
import { figure, times } from './tables.js';
import { keptVectors } from './trainers.js';

/** GloVe is the slowest and the least accurate, so it gets only the smaller text. */
const TRAINERS = { pt: ['skip-gram', 'fastText'], en: ['skip-gram', 'fastText', 'GloVe'] };

export const layout = {
  texts: ['Corpus', 'Vectors'],
  figures: ['CPU time', 'Ratio', 'Analogies', 'SimLex', 'WordSim', 'Tag purity'],
  cellsOf: ({ corpus, trainer, cpuSeconds, ratio, vectors }) => [
    corpus,
    trainer,
    figure(cpuSeconds, 's'),
    times(ratio),
    ...scoreCells(scoresOf(CORPORA[corpus], vectors)),
  ],
};

export default async function* () {
  for (const [corpus, trainers] of Object.entries(TRAINERS)) {
    // A build of a few seconds is at the mercy of one slow moment.
    const rounds = corpus === 'en' ? 3 : 1;
    const [ours] = inTurns([() => buildCorpus(corpus, 'semantic', '--preset', 'semantic')], rounds);
    yield { corpus, trainer: 'halvec', ...ours };
    for (const trainer of trainers) {
      const theirs = await keptVectors(trainer, corpus, await tokensOf(corpus));
      yield { corpus, trainer, ...theirs, ratio: theirs.cpuSeconds / ours.cpuSeconds };
    }
  }
}
