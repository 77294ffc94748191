import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const findProgram = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)])
    .find(existsSync);

/** Tests that run other programs use `skipIf(!hasPrograms(…))`, so that they skip visibly where one is absent. */
export const hasPrograms = (...names) => names.every(findProgram);
