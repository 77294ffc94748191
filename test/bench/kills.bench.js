// Builds killed at random moments, each then run again.
import { randomStream } from '../../src/kernels/random.ts';
import { dataPath, freshPath, halvec, measure, row, THREADS } from './harness.js';
import { killAfter, vectorChecksum } from './recovery.js';

const KILLS = 50;

export default async function* () {
  const space = freshPath('killed');
  const command = halvec('build', dataPath('text/pt'), '-o', space, '--threads', THREADS);
  const { cpuSeconds } = measure(command);
  const clean = await vectorChecksum(space);
  const random = randomStream(1);
  let identical = 0;
  for (let kills = 0; kills < KILLS; ) {
    freshPath('killed');
    if (!(await killAfter(command, random() * cpuSeconds))) continue;
    kills++;
    measure(command);
    if ((await vectorChecksum(space)) === clean) identical++;
  }
  yield row('killed runs that end in the same vectors', 'all', identical, KILLS, '', 'higher');
}
