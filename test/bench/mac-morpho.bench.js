// The paper's Table 2 again, with vectors of its kind, and its best setup in 300 dimensions.
import { alone } from './harness.js';
import { accuracyOf, accuracyRows, MAC_MORPHO, spaceOf, train } from './tagger-support.js';

const TABLE_2 = {
  wc: { overall: 95.28, unknown: 82.84 },
  wcs: { overall: 96.01, unknown: 87.92 },
  scsr: { overall: 91.38, unknown: 85.52 },
  sc: { overall: 96.22, unknown: 84.31 },
  scs: { overall: 96.48, unknown: 87.34 },
  maxent: { overall: 95.92, unknown: 91.99 },
};

function* compared(name, options, published) {
  const { model, seconds, cpuSeconds } = train(`paper-${name}`, MAC_MORPHO.train, options);
  yield* accuracyRows(name, 'the paper', accuracyOf(MAC_MORPHO, model), published);
  yield alone(`${name}: training, wall time`, seconds, 's');
  yield alone(`${name}: training, CPU time`, cpuSeconds, 's');
}

export default async function* () {
  const vectors = await spaceOf('pt', '--preset', 'paper');
  for (const [name, published] of Object.entries(TABLE_2)) {
    yield* compared(
      name,
      name === 'maxent' ? ['--method', name] : ['--preset', name, '--vectors', vectors],
      published,
    );
  }
  yield* compared('scs-300', [
    '--preset',
    'scs',
    '--vectors',
    await spaceOf('pt', '--preset', 'paper', '--dim', '300'),
  ]);
}
