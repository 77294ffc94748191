import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { openWorkers } from '../../src/cluster/open-workers.ts';
import sumFrequencies from '../../src/counts/frequencies.job.ts';
import spoolChunk from '../../src/counts/spool.job.ts';
import { build, count, reduce, worker } from '../../src/index.ts';
import { compress } from '../sources/writers.js';
import { halvec } from '../support/cli.js';
import { hasRedis, start, startCluster } from '../support/cluster.js';
import { randomParagraphs, textOf, withNames } from '../support/corpus.js';
import { hasPrograms } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const shared = scratch.path('shared');
mkdirSync(shared);
const inputs = [1, 2, 3, 4, 5, 6].map((seed) =>
  scratch.file(withNames(textOf(randomParagraphs({ paragraphs: 2000, words: 3000, seed })))),
);
const settings = { inputs, dim: 10, dedupe: true, phrases: true, cased: true };
/** Enough where no worker has to be caught at work. */
const small = { ...settings, inputs: inputs.slice(0, 1) };
const vectorsIn = (space) => readFileSync(join(space, 'vectors.halvec')).toString('base64');

describe.skipIf(!hasRedis)('a cluster', () => {
  let cluster;
  async function localResult(options) {
    const output = scratch.path();
    await build({ ...options, output, threads: 1 });
    return vectorsIn(output);
  }
  afterEach(() => cluster.stop());

  /** Waits until every worker holds a job, and kills one. */
  async function killBusyWorker() {
    const connection = new Redis(cluster.url);
    const queue = new Queue('halvec', { connection });
    while ((await queue.getActiveCount()) < 3) await sleep(2);
    await cluster.workers[0].stop();
    await queue.close();
    connection.disconnect();
  }

  test('gives the local result, though a busy worker is killed and Redis restarted', async () => {
    cluster = await startCluster(shared, 3);
    const output = join(shared, 'space');
    let restart;
    const onProgress = ({ stage }) => {
      if (stage === 'storing') restart ??= cluster.restartRedis();
    };
    await Promise.all([killBusyWorker(), build({ ...settings, output, cluster: cluster.url, onProgress })]);
    await restart;
    expect(vectorsIn(output)).toBe(await localResult(settings));
    expect(await cluster.workers[1].stop('SIGINT')).toBe(0);
  });

  test('gives the local result with the subword preset', async () => {
    cluster = await startCluster(shared, 1);
    const [options, output] = [{ ...small, preset: 'subword' }, join(shared, 'subword')];
    await build({ ...options, output, cluster: cluster.url });
    expect(vectorsIn(output)).toBe(await localResult(options));
  });

  test.skipIf(!hasPrograms('bzip2'))('decodes the blocks of a bzip2 file', async () => {
    cluster = await startCluster(shared, 1);
    const packed = scratch.file(compress('bzip2', readFileSync(inputs[0])), 'text.bz2');
    const options = { inputs: [packed], output: join(shared, 'packed'), cluster: cluster.url };
    const { tokens } = await count(options);
    expect(tokens).toBe(readFileSync(inputs[0], 'utf8').trim().split(/\s/).length);
  });

  test('reports bad input as a local run does, and can be aborted while it has no worker', async () => {
    cluster = await startCluster(shared, 1);
    const options = {
      inputs: [scratch.file(Buffer.from('um\ncaf\xe9\n', 'latin1'))],
      output: join(shared, 'bad'),
      cluster: cluster.url,
    };
    await expect(build(options)).rejects.toThrow(/:2: .*`encoding`/);
    await cluster.workers[0].stop();
    await expect(build({ ...options, signal: AbortSignal.timeout(300) })).rejects.toMatchObject({
      name: expect.stringMatching(/Abort|Timeout/),
    });
  });

  test('has workers that touch nothing outside their folder', async () => {
    cluster = await startCluster(shared, 1);
    mkdirSync(scratch.path('outside'));
    symlinkSync(scratch.path('outside'), join(shared, 'link'));
    const chunk = {
      pieces: [{ file: 'a', format: 'text', line: 1, length: 2 }],
      bytes: Buffer.from('a\n'),
      language: 'pt',
    };
    const write = (runner, path) =>
      runner.run(spoolChunk, { chunk, tokenized: false, path, memory: 2 ** 26 });
    await openWorkers({ cluster: cluster.url }, shared).withRunner(async (runner) => {
      expect((await write(runner, join(shared, 'segment'))).tokens).toBe(1);
      const refused = [
        ...[scratch.path('outside/a'), join(shared, 'link/a'), `${shared}/link/../a`].map((path) =>
          write(runner, path),
        ),
        runner.run(sumFrequencies, { of: 'words', segments: [inputs[0]], memory: 2 ** 26 }),
      ];
      await Promise.all(refused.map((attempt) => expect(attempt).rejects.toThrow(/is outside/)));
      await expect(runner.run({ name: '../../other' }, {})).rejects.toThrow(/do not run the job/);
    });
    expect([scratch.path('outside/a'), scratch.path('a')].some(existsSync)).toBe(false);
  });

  test('reads counts that a frozen process keeps locked', async () => {
    cluster = await startCluster(shared, 1);
    const space = join(shared, 'locked');
    await count({ ...small, output: space, threads: 1 });
    const { partitions, folder } = JSON.parse(readFileSync(join(space, 'manifest.json'), 'utf8')).counts;
    const names = readdirSync(join(space, folder));
    const hold = `const held = new (require('level').Level)(process.argv[1]);
      held.open().then(() => console.log('open') ?? setInterval(() => held, 1000));`;
    const holder = await start(process.execPath, ['-e', hold, join(space, partitions[0].path)], /open/);
    onTestFinished(() => holder.stop());
    await reduce({ space, dim: 10, cluster: cluster.url });
    expect(vectorsIn(space)).toBe(await localResult(small));
    expect(readdirSync(join(space, folder))).toEqual(names);
  });

  const threadsAt = (url, more) =>
    openWorkers({ cluster: url, ...more }, shared).withRunner(async ({ threads }) => threads);

  test('counts only the workers of its own database', async () => {
    cluster = await startCluster(shared, 1);
    await cluster.addWorker(`${cluster.url}/1`);
    expect(await threadsAt(`${cluster.url}/1`)).toBe(1);
    const stop = new AbortController();
    const onProgress = ({ stage }) => stop.abort(stage);
    await expect(threadsAt(`${cluster.url}/2`, { signal: stop.signal, onProgress })).rejects.toThrow();
    expect(stop.signal.reason).toBe('awaiting workers');
  });

  /** The URL for a new user of Redis who has `rights`. */
  async function userWith(rights) {
    const admin = new Redis(cluster.url);
    await admin.acl('SETUSER', 'ana', 'reset', 'on', '>secret', ...rights.split(' '));
    admin.disconnect();
    return cluster.url.replace('//', '//ana:secret@');
  }

  test('serves a user who may run neither CLIENT nor INFO', async () => {
    cluster = await startCluster(shared, 0);
    const url = await userWith('~bull:halvec:* +@all -@dangerous -client');
    await cluster.addWorker(url);
    const output = join(shared, 'restricted');
    await build({ ...small, output, cluster: url });
    expect(vectorsIn(output)).toBe(await localResult(small));
  });

  test.each(['~other:* +@all', '~* +@all -@scripting'])('names the rights that %s lacks', async (rights) => {
    cluster = await startCluster(shared, 1);
    const url = await userWith(rights);
    const message = /^Redis at 127\S+ refuses this user \(NOPERM.*Give it the rights/;
    await expect(build({ inputs, output: join(shared, 'refused'), cluster: url })).rejects.toThrow(message);
    await expect(worker({ folder: shared, cluster: url, threads: 1 })).rejects.toThrow(message);
  });

  test('that cannot be reached is an error that shows no password', async () => {
    cluster = await startCluster(shared, 0);
    await cluster.stop();
    const { status, stderr } = halvec([
      'build',
      inputs[0],
      '-o',
      scratch.path(),
      '--cluster',
      cluster.url.replace('//', '//:secret@'),
    ]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot use Redis at 127\.0\.0\.1/)]);
    expect(stderr).not.toContain('secret');
  });
});
