// The tables that lookups are measured on, each in halvec's, word2vec's and gensim's formats.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadVectors } from '../../../src/index.ts';
import { randomStream } from '../../../src/kernels/random.ts';
import { writeVectorFile } from '../../../src/vectors/file.ts';
import { halvec, measure, prepared, python } from '../harness.js';
import { spaceOf } from '../tagger-support.js';

const QUERIES = 2000;
const LARGE = { words: 1_000_000, dimensions: 300, blockRows: 1000 };

export const ONE_THREAD = { env: { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1' } };

export const library = (...args) => [
  process.execPath,
  fileURLToPath(new URL('library.js', import.meta.url)),
  ...args,
];
export const report = (command, options) => JSON.parse(measure(command, options).output);

function inEveryFormat(name, writeOwn) {
  return prepared(`table-${name}`, async (folder) => {
    mkdirSync(folder);
    const own = join(folder, 'vectors.halvec');
    await writeOwn(own);
    for (const file of ['vectors.txt', 'vectors.bin'])
      measure(halvec('export', own, '-o', join(folder, file)));
    measure(python('keyed_vectors.py', 'save', join(folder, 'vectors.bin'), join(folder, 'vectors.kv')));
    const table = await loadVectors(own);
    const random = randomStream(7);
    const queries = Array.from({ length: QUERIES }, () => table.words.at(Math.floor(random() * table.size)));
    writeFileSync(join(folder, 'queries.json'), JSON.stringify(queries));
  });
}

export const portugueseTable = () =>
  inEveryFormat('pt', async (path) => measure(halvec('export', await spaceOf('pt'), '-o', path)));

function* normalRows({ words, dimensions, blockRows }) {
  const random = randomStream(1);
  const draw = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const pool = Float32Array.from({ length: 2 ** 16 }, draw);
  const block = new Float32Array(blockRows * dimensions);
  for (let row = 0; row < words; row += blockRows) {
    for (let index = 0; index < block.length; index++) block[index] = pool[(random() * pool.length) | 0];
    yield block;
  }
}

export const largeTable = () =>
  inEveryFormat('large', (path) => {
    const words = Array.from({ length: LARGE.words }, (_, row) => `word${row}`);
    return writeVectorFile(path, { words, dimensions: LARGE.dimensions, rows: normalRows(LARGE) });
  });
