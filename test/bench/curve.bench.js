// What vectors and raw text add to a treebank of each size.
import { figure } from './tables.js';
import { accuracyOf, BOSQUE, bareOf, defaultOf, sampleOf, studentOf } from './tagger-support.js';

const SIZES = [100, 500];

export const layout = {
  texts: ['Sentences'],
  figures: ['No vectors', '`--vectors`', 'and `--text`'],
  cellsOf: ([size, ...accuracies]) => [size, ...accuracies.map((accuracy) => figure(accuracy, '%'))],
};

export default async function* () {
  for (const size of [...SIZES, undefined]) {
    const corpus = { ...BOSQUE, train: size ? await sampleOf(BOSQUE.train, size) : BOSQUE.train };
    const name = size ? `bosque-${size}` : 'bosque';
    const models = [await bareOf(name, corpus), await defaultOf(name, corpus), await studentOf(name, corpus)];
    yield [size ?? 'all', ...models.map(({ model }) => accuracyOf(corpus, model).overall)];
  }
}
