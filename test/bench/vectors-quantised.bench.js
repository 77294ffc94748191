// What `export --quantize` saves, and what it costs.
import { join } from 'node:path';
import { alone, fileMegabytes, freshPath, halvec, measure } from './harness.js';
import { recallOf } from './vectors/lookups.js';
import { library, portugueseTable, report } from './vectors/tables.js';

export default async function* () {
  const folder = await portugueseTable();
  const [whole, queries] = ['vectors.halvec', 'queries.json'].map((name) => join(folder, name));
  const small = freshPath('quantised.halvec');
  measure(halvec('export', whole, '-o', small, '--quantize'));
  yield alone('size, as a share of the whole file', (100 * fileMegabytes(small)) / fileMegabytes(whole), '%');
  const [found, truth] = [small, whole].map((path) => report(library('search', path, queries)).batched.found);
  yield alone('ten nearest words kept', 100 * recallOf(found, truth), '%');
}
