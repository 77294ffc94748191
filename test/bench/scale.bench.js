// How the cost of a token changes with the size of the corpus, up to a billion. A ratio under 1 is a slowdown.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { alone, folderMegabytes, freshPath, halvec, measure, row, THREADS } from './harness.js';
import { variedText } from './varied-text.js';

const COPIES = (process.env.HALVEC_BENCH_COPIES ?? '1,10,20,23').split(',').map(Number);
const MEMORY_MEGABYTES = 2048;

export default async function* () {
  let baseline;
  for (const copies of COPIES) {
    const space = freshPath('scaled');
    const options = ['--dim', 300, '--memory', `${MEMORY_MEGABYTES}M`, '--threads', THREADS, '--json'];
    const run = measure(halvec('build', ...(await variedText(copies)), '-o', space, ...options));
    const { tokens, words } = JSON.parse(run.output);
    const nanoseconds = (1e9 * run.seconds) / tokens;
    baseline ??= nanoseconds;
    const job = `${copies}x, ${Math.round(tokens / 1e6)}M tokens, ${words} words`;
    yield row(`${job}: time a token`, `${COPIES[0]}x`, nanoseconds, baseline, 'ns');
    yield alone(`${copies}x: CPU time`, run.cpuSeconds, 's');
    yield row(`${copies}x: peak memory`, '--memory', run.megabytes, MEMORY_MEGABYTES, 'MB');
    for (const part of ['spool', 'counts'])
      yield alone(`${copies}x: ${part}`, folderMegabytes(join(space, part)), 'MB');
    yield alone(`${copies}x: the whole space`, folderMegabytes(space), 'MB');
    rmSync(space, { recursive: true });
  }
}
