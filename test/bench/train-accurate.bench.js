// `--preset accurate` on Mac-Morpho.
import { alone } from './harness.js';
import { accuracyOf, accuracyRows, MAC_MORPHO, spaceOf, train } from './tagger-support.js';

export default async function* () {
  const { model, seconds, cpuSeconds } = train('accurate', MAC_MORPHO.train, [
    '--preset',
    'accurate',
    '--vectors',
    await spaceOf('pt'),
  ]);
  yield alone('training, wall time', seconds, 's');
  yield alone('training, CPU time', cpuSeconds, 's');
  yield* accuracyRows('accuracy', '', accuracyOf(MAC_MORPHO, model));
}
