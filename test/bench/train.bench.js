// The default tagger beside CRFsuite on Mac-Morpho, from the corpus to the model. CRFsuite has one thread.
import { freshPath, measure, python, row, THREADS, timeAndMemory } from './harness.js';
import { accuracyOf, accuracyRows, crfAccuracyOf, MAC_MORPHO, spaceOf, train } from './tagger-support.js';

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
}
