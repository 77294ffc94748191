import { join } from 'node:path';

/** A path in a series of files, padded so that names sort as their numbers do. */
export const numberedPath = (folder: string, index: number): string =>
  join(folder, String(index).padStart(6, '0'));
