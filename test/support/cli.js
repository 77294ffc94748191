import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/halvec.js', import.meta.url));

/** Runs the built command, and returns its `status`, `stdout` and `stderr`. */
export function halvec(args, options = {}) {
  return spawnSync(process.execPath, [BIN, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
}

// Not `maxRSS`, which starts from the size of the process that forked this one.
const PEAK_REPORT = `import { readFileSync } from 'node:fs';
  process.on('exit', () => console.log(readFileSync('/proc/self/status', 'utf8').match(/VmHWM.*/)[0]));`;

/** The same on Linux, with the most `megabytes` that it held. */
export function halvecWithPeak(args) {
  const NODE_OPTIONS = `--import data:text/javascript,${encodeURIComponent(PEAK_REPORT)}`;
  const run = halvec(args, { env: { ...process.env, NODE_OPTIONS } });
  return { ...run, megabytes: Number(run.stdout.match(/.*VmHWM:\s*(\d+)/s)[1]) / 1024 };
}
