// Approximate search beside Python's hnswlib: the same graph settings, one thread, and at least our recall.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freshPath, python, row } from './harness.js';
import { recallOf } from './vectors/lookups.js';
import { library, ONE_THREAD, portugueseTable, report } from './vectors/tables.js';

export default async function* () {
  const folder = await portugueseTable();
  const [own, keyed, queries] = ['vectors.halvec', 'vectors.kv', 'queries.json'].map((name) =>
    join(folder, name),
  );
  rmSync(`${own}.hnsw`, { recursive: true, force: true });
  const exact = report(library('search', own, queries)).single;
  const ours = report(library('approximate', own, queries));
  const recall = recallOf(ours.found, exact.found);
  const truth = freshPath('vectors-truth.json');
  writeFileSync(truth, JSON.stringify(exact.found));
  const theirs = report(python('hnsw.py', keyed, queries, truth, recall), ONE_THREAD);
  yield row('recall@10', `hnswlib, ef ${theirs.ef}`, recall, theirs.recall, '', 'higher');
  yield row('single queries', 'hnswlib', ours.rate, theirs.rate, '/s', 'higher');
  yield row('single queries', "halvec's exact search", ours.rate, exact.rate, '/s', 'higher');
  yield row('build and tune', 'hnswlib, build only', ours.seconds, theirs.seconds, 's');
}
