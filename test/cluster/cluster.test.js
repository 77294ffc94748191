import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { build } from '../../src/api/build.ts';
import { openWorkers } from '../../src/cluster/open-workers.ts';
import sumFrequencies from '../../src/counts/frequencies.job.ts';
import spoolChunk from '../../src/counts/spool.job.ts';
import { halvec } from '../support/cli.js';
import { hasRedis, startCluster } from '../support/cluster.js';
import { randomParagraphs, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const shared = scratch.path('shared');
mkdirSync(shared);
const inputs = [1, 2, 3, 4, 5, 6].map((seed) =>
  scratch.file(textOf(randomParagraphs({ paragraphs: 2000, words: 3000, seed }))),
);
const settings = { inputs, dim: 10, dedupe: true };
const vectorsIn = (space) => readFileSync(join(space, 'vectors.halvec')).toString('base64');

describe.skipIf(!hasRedis)('a cluster', () => {
  let local;
  let cluster;
  beforeAll(async () => {
    await build({ ...settings, output: scratch.path('local') });
    local = vectorsIn(scratch.path('local'));
  });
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
    expect(vectorsIn(output)).toBe(local);
    expect(await cluster.workers[1].stop('SIGINT')).toBe(0);
  });

  test('reports bad input as a local run does, and can be aborted while it has no worker', async () => {
    cluster = await startCluster(shared, 1);
    const options = {
      inputs: [scratch.file(Buffer.from('um\ncaf\xe9\n', 'latin1'))],
      output: join(shared, 'bad'),
      cluster: cluster.url,
    };
    await expect(build(options)).rejects.toThrow(/:2: .*--encoding/);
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
        runner.run(sumFrequencies, { segments: [inputs[0]], memory: 2 ** 26 }),
      ];
      await Promise.all(refused.map((attempt) => expect(attempt).rejects.toThrow(/is outside/)));
      await expect(runner.run({ name: '../../other' }, {})).rejects.toThrow(/do not run the job/);
    });
    expect([scratch.path('outside/a'), scratch.path('a')].some(existsSync)).toBe(false);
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
