import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Level } from 'level';
import { fileError } from '../base/errors.ts';

export const LOCK = 'lock';

async function takeLock(folder: string): Promise<() => Promise<void>> {
  const database = new Level(folder);
  await database.open().catch((error: Error) => Promise.reject(error.cause ?? error));
  return () => database.close();
}

const isHeld = (error: NodeJS.ErrnoException): boolean => error.code === 'LEVEL_LOCKED';

/** Returns the function that unlocks. An open LevelDB is a lock that the system lifts when its process dies. */
export async function lockSpace(space: string): Promise<() => Promise<void>> {
  const folder = join(space, LOCK);
  return takeLock(folder)
    .catch(async (error) => {
      if (isHeld(error)) throw error;
      // The database holds nothing, so one that a power cut has damaged is begun again.
      await rm(join(folder, 'CURRENT')).catch(() => Promise.reject(error));
      return takeLock(folder);
    })
    .catch((error) => {
      const problem = isHeld(error)
        ? 'another run is writing this space. Wait for it to end.'
        : `cannot lock this space (${error.message}). Check that the disk has room and can be written.`;
      throw fileError(space, problem, error);
    });
}
