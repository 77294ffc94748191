// The default tagger beside CRFsuite on Mac-Morpho, from the corpus to the model. CRFsuite has one thread.
import { readFileSync, writeFileSync } from 'node:fs';
import { freshPath, measure, python, row, THREADS, timeAndMemory } from './harness.js';
import { accuracyOf, accuracyRows, crfAccuracyOf, MAC_MORPHO, spaceOf, train } from './tagger-support.js';

const FEW_SENTENCES = 1500;

/** A small corpus gets many more epochs by default, so it is also trained with few. */
function* onFewSentences(options) {
  const sentences = readFileSync(MAC_MORPHO.train, 'utf8').trimEnd().split('\n');
  const step = Math.round(sentences.length / FEW_SENTENCES);
  const [corpus, crf] = [{ ...MAC_MORPHO, train: freshPath('few.txt') }, freshPath('few.crf')];
  writeFileSync(corpus.train, `${sentences.filter((_, place) => place % step === 0).join('\n')}\n`);
  const { seconds } = measure(python('crf.py', 'train', corpus.train, crf));
  const { overall } = crfAccuracyOf(corpus, crf);
  for (const [name, own] of Object.entries({ default: [], '`--epochs 3`': ['--epochs', 3] })) {
    const ours = train('few', corpus.train, [...options, ...own], 1);
    const job = `1,500 sentences, one thread, ${name}`;
    yield row(`${job}: wall time`, 'CRFsuite', ours.seconds, seconds, 's');
    yield* accuracyRows(job, 'CRFsuite', { overall: accuracyOf(corpus, ours.model).overall }, { overall });
  }
}

export default async function* () {
  const options = ['--vectors', await spaceOf('pt')];
  const crf = freshPath('mac-morpho.crf');
  const theirs = measure(python('crf.py', 'train', MAC_MORPHO.train, crf));
  const single = train('one-thread', MAC_MORPHO.train, options, 1);
  yield* timeAndMemory('one thread', 'CRFsuite', single, theirs);
  const ours = train('mac-morpho', MAC_MORPHO.train, options);
  yield row(`${THREADS} threads: wall time`, 'CRFsuite', ours.seconds, theirs.seconds, 's');
  yield* accuracyRows(
    'accuracy',
    'CRFsuite',
    accuracyOf(MAC_MORPHO, ours.model),
    crfAccuracyOf(MAC_MORPHO, crf),
  );
  yield* onFewSentences(options);
}
