// Parts stay hidden until all are checked, so that a folder never reads as a whole export that is not.
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { commit } from '../../io/atomic.ts';

export interface DownloadedFile {
  path: string;
  bytes: number;
  sha256: string;
  /** Whether a sound copy was in the folder already. */
  reused: boolean;
}

const SUFFIX = '.partial';

export const stagedPath = (path: string): string => join(dirname(path), `.${basename(path)}${SUFFIX}`);

export async function reveal(files: DownloadedFile[]): Promise<void> {
  for (const { path, reused } of files) if (!reused) await commit(stagedPath(path), path);
}

/** Removes what interrupted downloads of a wiki's earlier exports left. */
export async function removeAbandoned(folder: string, wiki: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (name.startsWith(`.${wiki}-`) && name.endsWith(SUFFIX)) await rm(join(folder, name));
  }
}
