import { join } from 'node:path';
import { Level } from 'level';
import { inputError } from '../base/errors.ts';

export const LOCK = 'lock';

/** Returns the function that unlocks. An open LevelDB is a lock that the system lifts when its process dies. */
export async function lockSpace(space: string): Promise<() => Promise<void>> {
  const database = new Level(join(space, LOCK));
  await database.open().catch((error: Error) => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    const problem =
      code === 'LEVEL_LOCKED'
        ? 'another run is writing this space. Wait for it to end.'
        : `cannot lock this space (${message}). Check that the disk has room and can be written.`;
    throw inputError(space, undefined, problem);
  });
  return () => database.close();
}
