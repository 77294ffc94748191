// Ten folds of NKJP from plain text, beside Kobyliński's Tables 1 and 3.
import { alone, row } from './harness.js';
import { cpuSecondsOf, crossval, FOLDS, METHODS } from './nkjp.js';

const TABLE_1 = [
  ['Pantera', 88.95],
  ['WMBT', 90.33],
  ['WCRFT', 90.76],
  ['Concraft', 91.07],
];
const TABLE_3 = { random: 90.3, simple: 91.95, weighted: 92.01, stacked: undefined, oracle: 95.82 };

export default async function* () {
  for (const method of METHODS)
    yield alone(`${method}: CPU time a fold`, (await cpuSecondsOf(method)) / FOLDS, 's');
  const { systems, combinations } = JSON.parse((await crossval(METHODS, '--json')).output);
  for (const [index, { name, accuracy }] of systems.entries()) {
    const [peer = '', published] = TABLE_1[index] ?? [];
    yield row(name, peer, 100 * accuracy, published, '%', 'higher');
  }
  for (const [name, size] of Object.entries({ 'the four': 4, 'all five': 5 })) {
    const combination = combinations.find(({ members }) => members.length === size);
    for (const [strategy, published] of Object.entries(TABLE_3)) {
      const accuracy = combination[strategy].accuracy ?? combination[strategy];
      yield row(
        `${name}: ${strategy}`,
        published ? "the paper's four" : '',
        100 * accuracy,
        published,
        '%',
        'higher',
      );
    }
  }
}
