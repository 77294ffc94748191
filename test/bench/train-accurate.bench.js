// `--preset accurate` on Mac-Morpho.
import { row } from './harness.js';
import { accuracyOf, accuracyRows, MAC_MORPHO, spaceOf, train } from './tagger-support.js';

export default async function* () {
  const { model, seconds, cpuSeconds } = train('accurate', MAC_MORPHO.train, [
    '--preset',
    'accurate',
    '--vectors',
    await spaceOf('pt'),
  ]);
  yield row('training, wall time', '', seconds, undefined, 's');
  yield row('training, CPU time', '', cpuSeconds, undefined, 's');
  yield* accuracyRows('accuracy', '', accuracyOf(MAC_MORPHO, model));
}
