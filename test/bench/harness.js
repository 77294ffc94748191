// What every benchmark uses: timed commands, the peers' locations, and a folder that outlasts a run.
import { spawnSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BIN } from '../support/cli.js';
import { dataPath } from '../support/data.js';

export { dataPath };

export const THREADS = Number(process.env.HALVEC_BENCH_THREADS ?? 2);
const FOLDER = resolve(process.env.HALVEC_BENCH_DIR ?? join(tmpdir(), 'halvec-bench'));
mkdirSync(FOLDER, { recursive: true });

export const workPath = (name) => join(FOLDER, name);

/** An empty place for an output, so that no run profits from an earlier one. */
export function freshPath(name) {
  rmSync(workPath(name), { recursive: true, force: true });
  return workPath(name);
}

/** The first whole lines of a text that hold so many characters; all of it, if it is shorter. */
export function openingOf(path, characters) {
  const text = readFileSync(dataPath(path), 'utf8');
  return text.slice(0, text.indexOf('\n', characters) + 1 || text.length);
}

export const fileMegabytes = (path) => statSync(path).size / 2 ** 20;

export const folderMegabytes = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + fileMegabytes(join(folder, name)), 0);

/** An input that is slow to make and is not itself timed: `make(path)` runs only when it is missing. */
export async function prepared(name, make) {
  if (!existsSync(workPath(name))) {
    const partial = freshPath(`partial-${name}`);
    await make(partial);
    renameSync(partial, workPath(name));
  }
  return workPath(name);
}

// Two pin NumPy to an old, slow BLAS kernel on some machines. The third slows every start of Node, a bare one too.
const {
  OPENBLAS_CORETYPE: _core,
  OPENBLAS_L2_SIZE: _cache,
  NODE_EXTRA_CA_CERTS: _certificates,
  ...environment
} = process.env;

/** Runs a command under GNU time. `stdin` and `stdout` name files; without one, the output is returned. */
export function measure([program, ...args], { stdin, stdout, env, cwd } = {}) {
  const report = workPath(`time-${process.pid}`);
  const files = [stdin && openSync(stdin, 'r'), stdout && openSync(stdout, 'w')];
  const start = performance.now();
  const result = spawnSync('time', ['-f', '%M %U %S', '-o', report, program, ...args.map(String)], {
    stdio: [files[0] ?? 'ignore', files[1] ?? 'pipe', 'pipe'],
    env: { ...environment, ...env },
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - start) / 1000;
  for (const file of files) if (file) closeSync(file);
  if (result.status !== 0) throw new Error(`${program} failed: ${result.error ?? result.stderr}`);
  const [kilobytes, user, system] = readFileSync(report, 'utf8').trim().split(' ').map(Number);
  rmSync(report);
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024, output: result.stdout };
}

/** Each run's median by wall time. They go in turns, so that a slow spell of the machine falls on all alike. */
export function inTurns(runs, rounds) {
  const results = Array.from({ length: rounds }, () => runs.map((run) => run()));
  return runs.map(
    (_, index) => results.map((round) => round[index]).sort((a, b) => a.seconds - b.seconds)[rounds >> 1],
  );
}

export const halvec = (...args) => [process.execPath, BIN, ...args];

/** A script of `peers/`, run by the Python that has the peers' packages. */
export const python = (script, ...args) => [
  process.env.HALVEC_PYTHON ?? 'python3',
  fileURLToPath(new URL(`peers/${script}`, import.meta.url)),
  ...args,
];

/** The location of a peer that no package provides, from the environment. */
export function peerPath(variable) {
  if (!process.env[variable]) throw new Error(`set ${variable} to compare with this peer`);
  return process.env[variable];
}

/** A row of the report. Its ratio says how many times better halvec is. */
export function row(measure, peer, ours, theirs, unit, better = 'lower') {
  return { measure, peer, ours, theirs, unit, ratio: better === 'lower' ? theirs / ours : ours / theirs };
}

/** A row for a figure that has no peer. */
export const alone = (measure, value, unit) => row(measure, '', value, undefined, unit);

/** The rows for wall time and peak memory of two measured commands. */
export const timeAndMemory = (job, peer, ours, theirs) => [
  row(`${job}: wall time`, peer, ours.seconds, theirs.seconds, 's'),
  row(`${job}: peak memory`, peer, ours.megabytes, theirs.megabytes, 'MB'),
];
