// The server under wrk, beside gensim and the library: exact queries for random words of the whole vocabulary.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '../../src/http/client.ts';
import { LIMITS } from '../../src/http/contract.ts';
import { loadVectors } from '../../src/index.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { spawnServer } from '../support/server.js';
import { alone, halvec, measure, openingOf, prepared, python, row, workPath } from './harness.js';
import { BOSQUE, spaceOf } from './tagger-support.js';
import { ONE_THREAD, portugueseTable, report } from './vectors/tables.js';

const CONNECTIONS = 64;
const CROWD = 200;
const TEXTS_AT_ONCE = 8;
const PEER_QUERIES = 500;
const WORDS = 50_000;
const SECONDS = { library: 2, warmUp: 10, load: 20, crowd: 30, idle: 2 };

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
      print(summary.requests / summary.duration * 1e6, errors, e.timeout, latency:percentile(99) / 1000)
    end`,
  );
  return workPath('serve.lua');
}

function wrk(url, script, seconds, connections = CONNECTIONS) {
  const { output } = measure(['wrk', '-t1', `-c${connections}`, `-d${seconds}s`, '-s', script, url]);
  const [rate, errors, timeouts, slowest] = output.trim().split('\n').at(-1).split('\t').map(Number);
  return { rate, errors, timeouts, slowest };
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

/** The answer is left unparsed, or this process's own work would count as the server's delay. */
async function tagUnread(url, text) {
  const outgoing = request(`${url}/api/tag`, { method: 'POST' }).end(JSON.stringify({ text }));
  const [response] = await once(outgoing, 'response');
  if (response.statusCode !== 200) throw new Error(`/api/tag answered ${response.statusCode}`);
  await once(response.resume(), 'end');
}

const made = (name, ...command) =>
  prepared(`serve-${name}.model`, (path) => measure(halvec(...command, '-o', path)));

async function* besideTagging(space, word) {
  // Training longer would not change how long tagging takes.
  const neural = await made('neural', 'train', BOSQUE.train, '--vectors', space, '--epochs', 1);
  const memory = await made('memory', 'train', BOSQUE.train, '--method', 'memory');
  const models = { 'default tagger': neural, ensemble: await made('ensemble', 'ensemble', neural, memory) };
  const prose = openingOf('text/pt/machado.txt', LIMITS.textCharacters).slice(0, LIMITS.textCharacters);
  const loads = {
    'the largest text': [prose],
    'as one sentence': [prose.toLowerCase().replace(/\P{L}/gu, ' ')],
    [`${TEXTS_AT_ONCE} at once`]: Array(TEXTS_AT_ONCE).fill(prose),
  };
  for (const [name, model] of Object.entries(models)) {
    const { url, stop } = await spawnServer(space, '--model', model);
    try {
      const client = createClient(url);
      await client.neighbors({ word });
      for (const [load, texts] of Object.entries(loads)) {
        const tagging = Promise.all(texts.map((text) => tagUnread(url, text)));
        yield alone(
          `longest lookup beside /api/tag, ${name}: ${load}`,
          await longestWait(client, word, tagging),
          'ms',
        );
      }
    } finally {
      await stop();
    }
  }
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

    const crowd = wrk(url, script, SECONDS.crowd, CROWD);
    yield alone(`wrk, ${CROWD} connections: timeouts`, crowd.timeouts, '');
    yield alone(`wrk, ${CROWD} connections: latency, 99th percentile`, crowd.slowest, 'ms');

    const client = createClient(url);
    await client.health();
    const idle = sleep(1000 * SECONDS.idle);
    yield alone('longest lookup beside nothing', await longestWait(client, words[0], idle), 'ms');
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
  yield* besideTagging(space, words[0]);
  yield alone("the machine's load average, this run included", loadavg()[0], '');
}
