// The server under wrk, beside gensim and the library: exact queries for random words of the whole vocabulary.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadVectors } from '../../dist/api/load-vectors.js';
import { randomStream } from '../../dist/kernels/random.js';
import { createClient } from '../../dist/vectors/client.js';
import { spawnServer } from '../support/server.js';
import { alone, measure, python, row, workPath } from './harness.js';
import { spaceOf } from './tagger-support.js';
import { ONE_THREAD, portugueseTable, report } from './vectors/tables.js';

const CONNECTIONS = 64;
const PEER_QUERIES = 500;
const WORDS = 50_000;
const SECONDS = { library: 2, warmUp: 10, load: 20 };

/** Queries a second, `size` at a time. */
function libraryRate(table, words, size) {
  const start = performance.now();
  let done = 0;
  for (; performance.now() - start < 1000 * SECONDS.library; done += size) {
    const at = done % (words.length - size);
    table.neighborsOfEach(words.slice(at, at + size));
  }
  return done / ((performance.now() - start) / 1000);
}

function writeScript(words) {
  const paths = words.map((word) => `"/api/neighbors?k=10&word=${encodeURIComponent(word)}"`);
  writeFileSync(
    workPath('serve.lua'),
    `local paths, at = {${paths.join(',\n')}}, 0
    function request()
      at = at % #paths + 1
      return wrk.format("GET", paths[at])
    end
    function done(summary, latency)
      local e = summary.errors
      local errors = e.connect + e.read + e.write + e.status + e.timeout
      print(summary.requests / summary.duration * 1e6, errors, latency:percentile(99) / 1000)
    end`,
  );
  return workPath('serve.lua');
}

function wrk(url, script, seconds) {
  const { output } = measure(['wrk', '-t1', `-c${CONNECTIONS}`, `-d${seconds}s`, '-s', script, url]);
  const [rate, errors, slowest] = output.trim().split('\n').at(-1).split('\t').map(Number);
  return { rate, errors, slowest };
}

const residentMegabytes = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

/** The longest that a lookup takes, in milliseconds, while another request is being answered. */
async function longestWait(client, word, slowRequest) {
  let isDone = false;
  const slow = slowRequest.finally(() => {
    isDone = true;
  });
  let longest = 0;
  while (!isDone) {
    const start = performance.now();
    await client.neighbors({ word });
    longest = Math.max(longest, performance.now() - start);
  }
  await slow;
  return longest;
}

export default async function* () {
  const space = await spaceOf('pt');
  const table = await loadVectors(space);
  const random = randomStream(1);
  const words = Array.from({ length: WORDS }, () => table.words.at(Math.floor(random() * table.size)));
  table.neighborsOfEach(words.slice(0, 500));
  const [single, batched] = [1, CONNECTIONS].map((size) => libraryRate(table, words, size));

  const folder = await portugueseTable();
  const peerFiles = ['vectors.kv', 'queries.json'].map((name) => join(folder, name));
  const gensim = report(python('keyed_vectors.py', 'search', ...peerFiles, PEER_QUERIES), ONE_THREAD);

  const script = writeScript(words);
  const { url, pid, stop } = await spawnServer(space, space);
  try {
    const warmUp = wrk(url, script, SECONDS.warmUp);
    const warmMegabytes = residentMegabytes(pid);
    const { rate, errors, slowest } = wrk(url, script, SECONDS.load);
    const load = `wrk, ${CONNECTIONS} connections`;
    yield row(load, "gensim's most_similar", rate, gensim.rate, '/s', 'higher');
    yield row(load, 'the library, one query at a time', rate, single, '/s', 'higher');
    yield row(load, `the library, batches of ${CONNECTIONS}`, rate, batched, '/s', 'higher');
    yield alone('errors', warmUp.errors + errors, '');
    yield alone('latency, 99th percentile', slowest, 'ms');
    yield row(
      'memory after the load',
      'itself after warming up',
      residentMegabytes(pid),
      warmMegabytes,
      'MB',
    );

    const client = createClient(url);
    await client.health();
    const batch = client.neighborsOfMany({ queries: words.slice(0, 1000), k: 100 });
    yield alone('longest lookup beside the largest batch', await longestWait(client, words[0], batch), 'ms');
    yield alone(
      'longest lookup beside /api/moved',
      await longestWait(client, words[0], client.moved()),
      'ms',
    );
  } finally {
    await stop();
  }
}
