// Exact and approximate search beside FAISS. One thread is timed by the CPU's clock, and several by the wall's.
import { rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadVectors } from '../../src/index.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { freshPath, halvec, measure, python, row, THREADS } from './harness.js';
import { spaceOf } from './tagger-support.js';
import { recallOf } from './vectors/lookups.js';
import { report } from './vectors/tables.js';

const QUERIES = 4096;
const OURS = [process.execPath, fileURLToPath(new URL('vectors/search.js', import.meta.url))];

async function inputsOf(space) {
  const [own, matrix, rows] = ['faiss.halvec', 'faiss.npy', 'faiss-rows.json'].map(freshPath);
  for (const output of [own, matrix]) measure(halvec('export', space, '-o', output));
  const [{ size }, random] = [await loadVectors(own), randomStream(7)];
  writeFileSync(rows, JSON.stringify(Array.from({ length: QUERIES }, () => Math.floor(random() * size))));
  return {
    own,
    ours: (task, threads) => report([...OURS, task, own, rows, threads]),
    theirs: (task, threads, ...more) =>
      report(python('faiss_search.py', task, matrix, rows, ...more), {
        env: { OMP_NUM_THREADS: String(threads), OPENBLAS_NUM_THREADS: String(threads) },
      }),
  };
}

function rateRow(job, peer, sides, threads = 1) {
  const rates = sides.map((side) => QUERIES / (threads === 1 ? side.cpuSeconds : side.seconds));
  return row(
    `${job}, ${threads === 1 ? 'one thread' : `${threads} threads`}`,
    peer,
    ...rates,
    '/s',
    'higher',
  );
}

function* graphRows({ own, ours, theirs }, exact) {
  rmSync(`${own}.hnsw`, { recursive: true, force: true });
  const truth = freshPath('faiss-truth.json');
  writeFileSync(truth, JSON.stringify(exact.found));
  const graph = ours('graph', 1);
  const recall = recallOf(graph.search.found, exact.found);
  const peers = theirs('graph', 1, truth, recall);
  const peer = `FAISS ${peers.version} HNSW`;
  yield row(
    'graph: recall@10',
    `${peer}, ef ${peers.ef}`,
    recall,
    recallOf(peers.search.found, exact.found),
    '',
    'higher',
  );
  yield row(
    'graph: load, build and tune, one thread',
    `${peer}, build only`,
    graph.build.cpuSeconds,
    peers.build.cpuSeconds,
    's',
  );
  yield rateRow('graph: queries', peer, [graph.search, peers.search]);
  yield rateRow('graph: queries', "halvec's exact batches", [graph.search, exact]);
}

export default async function* () {
  for (const [dimensions, options] of Object.entries({ 100: [], 300: ['--dim', '300'] })) {
    const inputs = await inputsOf(await spaceOf('pt', ...options));
    const runs = [...new Set([1, THREADS])].map((threads) => ({
      threads,
      sides: [inputs.ours, inputs.theirs].map((side) => side('flat', threads)),
    }));
    const [exact, flat] = runs[0].sides;
    const peer = `FAISS ${flat.version} flat`;
    for (const { threads, sides } of runs)
      yield rateRow(`${dimensions} dimensions: exact batches`, peer, sides, threads);
    yield row(
      `${dimensions} dimensions: the same ten words`,
      peer,
      100 * recallOf(exact.found, flat.found),
      100,
      '%',
      'higher',
    );
    if (options.length === 0) yield* graphRows(inputs, exact);
  }
}
