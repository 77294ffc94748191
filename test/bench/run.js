// `npm run bench` renews every table of docs/benchmarks.md. `npm run bench -- NAME...` runs those benchmarks alone.
import { readdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { hasData } from '../support/data.js';
import { THREADS } from './harness.js';
import { COMPARISON, heading, line, namesOnPage, saveTable } from './tables.js';

const SUFFIX = '.bench.js';
const available = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
if (!hasData || !asked.every((name) => available.includes(name))) {
  console.error(`Set HALVEC_DATA (see docs/benchmarks.md), and name any of: ${available.join(', ')}.`);
  process.exit(2);
}

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const threads = THREADS === 1 ? 'one thread' : `${THREADS} threads`;
const SETTING = `${cpus()[0].model.trim()}, ${threads}, Node ${process.versions.node}, halvec ${version}`;

/** Prints each row as it comes. A failure keeps the rows before it or, if there are none, the earlier table. */
async function run(name) {
  const start = performance.now();
  const lines = [];
  const add = (...texts) => {
    lines.push(...texts);
    console.log(texts.join('\n'));
  };
  console.log(`\n## ${name}\n`);
  let isWhole = true;
  try {
    const { default: benchmark, layout = COMPARISON } = await import(`./${name}${SUFFIX}`);
    for await (const row of benchmark()) {
      if (lines.length === 0) add(...heading(layout));
      add(line(layout.cellsOf(row)));
    }
  } catch (error) {
    console.error(`${name} did not finish: ${error.message}`);
    isWhole = false;
  }
  const seconds = Math.round((performance.now() - start) / 1000);
  if (lines.length > 0) {
    add(
      '',
      `${isWhole ? '' : '**Did not finish.** '}\`npm run bench -- ${name}\`: ${seconds} s on ${SETTING}.`,
    );
    saveTable(name, lines.join('\n'));
  }
  return isWhole;
}

const failed = [];
for (const name of asked.length > 0 ? asked : namesOnPage()) if (!(await run(name))) failed.push(name);
if (failed.length > 0) {
  console.error(`\nThese did not finish: ${failed.join(', ')}.`);
  process.exitCode = 1;
}
