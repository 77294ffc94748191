// What the benchmarks of interrupted and spread-out builds share.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileChecksum } from '../../src/io/checksum.ts';

export const vectorChecksum = (space) => fileChecksum(join(space, 'vectors.halvec'));

/** User and system time, which Linux counts in hundredths of a second. */
function cpuSecondsOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** Kills a command once it has used `cpuSeconds`, and says whether it was still running then. */
export async function killAfter([program, ...args], cpuSeconds) {
  const run = spawn(program, args.map(String), { stdio: 'ignore' });
  const ended = once(run, 'exit');
  while (run.exitCode === null && cpuSecondsOf(run.pid) < cpuSeconds) await sleep(10);
  run.kill('SIGKILL');
  return (await ended)[1] === 'SIGKILL';
}
