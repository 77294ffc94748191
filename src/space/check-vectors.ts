import { join } from 'node:path';
import { checkFile } from '../io/checksum.ts';
import { readContainer } from '../io/container-file.ts';
import { VECTOR_FILE_NAME } from '../vectors/file.ts';
import { VECTOR_FORMAT } from '../vectors/layout.ts';
import { findManifest } from './manifest.ts';

export const checkVectors = (space: string, checksum: string): Promise<void> =>
  checkFile(join(space, VECTOR_FILE_NAME), checksum, 'Run "halvec reduce" on the space.');

/** Vectors of version 1 have only their space's checksum, so a copy would pass their damage off as sound. */
export async function checkBeforeCopying(path: string): Promise<void> {
  const vectors = (await findManifest(path))?.vectors;
  if (vectors && !readContainer(join(path, VECTOR_FILE_NAME), VECTOR_FORMAT, (file) => file.hasChecksums))
    await checkVectors(path, vectors.checksum);
}
