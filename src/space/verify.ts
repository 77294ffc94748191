import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inputError } from '../base/errors.ts';
import { type Control, startStage } from '../base/progress.ts';
import { readPartition } from '../counts/partition.ts';
import { readSegment } from '../counts/segment.ts';
import { totalsPath, vocabularyPath } from '../counts/store.ts';
import { fileChecksum } from '../io/checksum.ts';
import { VECTOR_FILE_NAME } from '../vectors/file.ts';
import { lockSpace } from './lock.ts';
import { type Manifest, readManifest } from './manifest.ts';
import { readPart } from './part.ts';

type Check = () => unknown;

const fileCheck =
  (path: string, checksum: string, remedy: string): Check =>
  async () => {
    const problem = !existsSync(path)
      ? 'is missing'
      : (await fileChecksum(path)) !== checksum && 'does not match its checksum';
    if (problem) throw inputError(path, undefined, `this file ${problem}. ${remedy}`);
  };

async function checksOf(space: string, { spool, counts, vectors }: Manifest): Promise<Check[]> {
  const checks: Check[] = [];
  // A spool that was deleted whole is no damage.
  for (const summary of spool.some(({ folder }) => existsSync(folder)) ? spool : []) {
    for (const { path } of (await readPart(summary)).segments) checks.push(() => readSegment(path));
  }
  if (counts) {
    const remedy = 'Delete the counts folder of this space, and run "halvec reduce" on it.';
    checks.push(fileCheck(vocabularyPath(counts.folder), counts.checksums.vocabulary, remedy));
    checks.push(fileCheck(totalsPath(counts.folder), counts.checksums.totals, remedy));
    for (const partition of counts.partitions) {
      checks.push(async () => {
        for await (const _ of readPartition(partition));
      });
    }
  }
  if (vectors)
    checks.push(
      fileCheck(join(space, VECTOR_FILE_NAME), vectors.checksum, 'Run "halvec reduce" on the space.'),
    );
  return checks;
}

/** Reads all that a space holds, and throws at the first file that is missing or changed. */
export async function verifySpace(space: string, control: Control): Promise<void> {
  const unlock = await lockSpace(space);
  try {
    const checks = await checksOf(space, await readManifest(space));
    const advance = startStage(control, 'verifying', 'files', checks.length);
    for (const check of checks) {
      await check();
      advance(1);
    }
  } finally {
    await unlock();
  }
}
