// Ensembles on Mac-Morpho, fitted on the sentences that training held out and scored on the test part.
import { freshPath, halvec, measure, prepared } from './harness.js';
import { accuracyOf, accuracyRows, MAC_MORPHO, spaceOf } from './tagger-support.js';

export default async function* () {
  const vectors = ['--vectors', await spaceOf('pt')];
  const members = {
    accurate: ['--preset', 'accurate', ...vectors],
    'mac-morpho': vectors,
    'mac-morpho-constrained-crf': ['--method', 'constrained-crf'],
    'mac-morpho-tiered-crf': ['--method', 'tiered-crf'],
    'mac-morpho-memory': ['--method', 'memory'],
  };
  const models = [];
  for (const [name, options] of Object.entries(members)) {
    const train = (model) => measure(halvec('train', MAC_MORPHO.train, '-o', model, ...options));
    models.push(await prepared(`${name}.model`, train));
    yield* accuracyRows(name, '', accuracyOf(MAC_MORPHO, models.at(-1)));
  }
  for (const strategy of ['weighted', 'stacked']) {
    const model = freshPath(`mac-morpho-${strategy}.model`);
    measure(halvec('ensemble', ...models, '--strategy', strategy, '--fit-on', MAC_MORPHO.train, '-o', model));
    yield* accuracyRows(strategy, '', accuracyOf(MAC_MORPHO, model));
  }
}
