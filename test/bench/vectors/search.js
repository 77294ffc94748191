// halvec's side of the FAISS benchmark, which is given and gives what peers/faiss_search.py is and does.
import { readFileSync } from 'node:fs';
import { loadVectors, neighbors } from 'halvec';

const [task, path, rowFile, threads] = process.argv.slice(2);
const RUNS = 3;

async function timed(work) {
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpu);
  return [{ seconds: (performance.now() - wall) / 1000, cpuSeconds: (user + system) / 1e6 }, result];
}

/** The best of as many runs as the peer has. */
async function search(vectors) {
  const queries = JSON.parse(readFileSync(rowFile, 'utf8')).map((row) => vectors.words.at(row));
  const runs = [];
  while (runs.length < RUNS)
    runs.push(await timed(() => neighbors({ vectors, queries, threads: Number(threads) })));
  const least = (key) => Math.min(...runs.map(([times]) => times[key]));
  const found = runs[0][1].map((answer) => answer.neighbors.map(({ word }) => vectors.words.indexOf(word)));
  return { seconds: least('seconds'), cpuSeconds: least('cpuSeconds'), found };
}

const [build, table] = await timed(() => loadVectors(path, { approximate: task === 'graph' }));
console.log(JSON.stringify(task === 'graph' ? { build, search: await search(table) } : await search(table)));
