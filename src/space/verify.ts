import { existsSync } from 'node:fs';
import { type Control, startStage } from '../base/progress.ts';
import { verifyPartition } from '../counts/partition.ts';
import { readSegment } from '../counts/segment.ts';
import { checkStoreFiles } from '../counts/store.ts';
import { checkAnchors } from './anchors.ts';
import { checkVectors } from './check-vectors.ts';
import { lockSpace } from './lock.ts';
import { type Manifest, readManifest } from './manifest.ts';
import { readPart } from './part.ts';

type Check = () => unknown;

async function checksOf(space: string, { spool, counts, anchors, vectors }: Manifest): Promise<Check[]> {
  const checks: Check[] = [];
  // A spool that was deleted whole is no damage.
  for (const summary of spool.some(({ folder }) => existsSync(folder)) ? spool : []) {
    for (const { path } of (await readPart(summary)).segments) checks.push(() => readSegment(path));
  }
  if (counts) {
    checks.push(() => checkStoreFiles(counts));
    for (const partition of counts.partitions) checks.push(() => verifyPartition(partition));
  }
  if (anchors) checks.push(() => checkAnchors(anchors));
  if (vectors) checks.push(() => checkVectors(space, vectors.checksum));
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
