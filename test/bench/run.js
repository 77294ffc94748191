// `npm run bench -- [NAME...]` runs every *.bench.js, or those named, and prints a table of ratios for each.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { hasData } from '../support/data.js';
import { THREADS } from './harness.js';

const SUFFIX = '.bench.js';
const available = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const names = process.argv.length > 2 ? process.argv.slice(2) : available;
if (!hasData || !names.every((name) => available.includes(name))) {
  console.error(`Set HALVEC_DATA (see docs/benchmarks.md), and name any of: ${available.join(', ')}.`);
  process.exit(2);
}

const figure = (value, unit = '') =>
  Number.isFinite(value)
    ? `${value.toLocaleString('en', { maximumSignificantDigits: 4 })} ${unit}`.trim()
    : '';

console.log(`${cpus()[0].model}, ${THREADS} threads, Node ${process.versions.node}`);
for (const name of names) {
  console.log(
    `\n## ${name}\n\n| Measure | Peer | halvec | Peer's | Ratio |\n| --- | --- | --: | --: | --: |`,
  );
  try {
    const { default: benchmark } = await import(`./${name}${SUFFIX}`);
    for await (const { measure, peer, ours, theirs, unit, ratio } of benchmark()) {
      const times = Number.isFinite(ratio) ? `${ratio.toFixed(2)}x` : '';
      console.log(`| ${[measure, peer, figure(ours, unit), figure(theirs, unit), times].join(' | ')} |`);
    }
  } catch (error) {
    console.error(`${name} did not finish: ${error.message}`);
    process.exitCode = 1;
  }
}
