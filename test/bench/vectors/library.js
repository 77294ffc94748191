// halvec's side of the lookup benchmarks, in a process of its own as the peer's is. Prints one JSON value.
import { readFileSync } from 'node:fs';
import { embedTexts, loadVectors } from 'halvec';

const [task, path, queryFile, count] = process.argv.slice(2);
const queries = queryFile?.endsWith('.json') && JSON.parse(readFileSync(queryFile, 'utf8')).slice(0, count);
const secondsSince = (start) => (performance.now() - start) / 1000;

function timed(search) {
  const start = performance.now();
  const found = search();
  return {
    rate: found.length / secondsSince(start),
    found: found.map((list) => list.map(({ word }) => word)),
  };
}

/** Both sides first do what they do only once: gensim takes lengths, and halvec quantises. */
function warmed(table) {
  table.neighborsOfEach(queries.slice(0, 9));
  return table;
}

const TASKS = {
  async load() {
    const start = performance.now();
    await loadVectors(path);
    return { seconds: secondsSince(start) };
  },
  async search() {
    const table = warmed(await loadVectors(path));
    return {
      single: timed(() => queries.map((word) => table.neighbors(word))),
      batched: timed(() => table.neighborsOfEach(queries)),
    };
  },
  async embed() {
    const [table, lines] = [await loadVectors(path), readFileSync(queryFile, 'utf8').trimEnd().split('\n')];
    const start = performance.now();
    embedTexts(table, lines);
    return { seconds: secondsSince(start) };
  },
};

console.log(JSON.stringify(await TASKS[task]()));
