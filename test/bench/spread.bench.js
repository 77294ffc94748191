// Ten times the test corpus: on local threads, on workers of one thread each, and killed halfway.
import { startCluster } from '../support/cluster.js';
import { freshPath, halvec, measure, row, THREADS, workPath } from './harness.js';
import { killAfter, vectorChecksum } from './recovery.js';
import { variedText } from './varied-text.js';

export default async function* () {
  const inputs = await variedText(10);
  const space = workPath('spread');
  const freshBuild = (...options) =>
    halvec('build', ...inputs, '-o', freshPath('spread'), '--threads', THREADS, ...options);
  const local = measure(freshBuild());
  const expected = await vectorChecksum(space);
  async function checkVectors() {
    if ((await vectorChecksum(space)) !== expected)
      throw new Error('the vectors differ from the local run’s');
  }

  // This much gives each job the memory that it has in the local run.
  const cluster = await startCluster(workPath('.'), THREADS, ['--memory', '584M']);
  try {
    const spread = measure(freshBuild('--cluster', cluster.url));
    await checkVectors();
    yield row(
      `${THREADS} workers: wall time`,
      `${THREADS} local threads`,
      spread.seconds,
      local.seconds,
      's',
    );
  } finally {
    await cluster.stop();
  }

  const command = freshBuild();
  await killAfter(command, local.cpuSeconds / 2);
  const resumed = measure(command);
  await checkVectors();
  yield row(
    'killed halfway and resumed: CPU time',
    'a clean run',
    local.cpuSeconds / 2 + resumed.cpuSeconds,
    local.cpuSeconds,
    's',
  );
  freshPath('spread');
}
