import { readdir, realpath, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { explainSystemError, fileError } from '../base/errors.ts';
import { commit, makeFolder } from '../io/atomic.ts';
import { VECTOR_FILE_NAME } from '../vectors/file.ts';
import { ANCHORS } from './anchors.ts';
import { LOCK, lockSpace } from './lock.ts';
import { findManifest, MANIFEST_NAME, type Manifest, readManifest, writeManifest } from './manifest.ts';

export const SCRATCH = 'scratch';
const WORK_FOLDERS = ['spool', 'counts', ANCHORS, SCRATCH];

/** One run's hold on a space. New work lies beside the old until `commit`, so a failure loses nothing. */
export interface SpaceWriter {
  /** Its real path, so that every way of naming it finds the same work. */
  readonly space: string;
  readonly earlier: Manifest;
  /** Removes the work of other runs, but for the folders that the manifest names and those in `kept`. */
  sweep(kept: string[]): Promise<void>;
  /** Makes `manifest` the space's, with the new vector file at `vectors` if there is one. */
  commit(manifest: Manifest, vectors?: string): Promise<void>;
}

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });
const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
const isUnfinished = (name: string): boolean =>
  [MANIFEST_NAME, VECTOR_FILE_NAME].some((own) => name.startsWith(own)) && name.endsWith('.partial');

/** Marks a new or empty folder as a space, and returns whether it had to be made. */
async function claim(path: string): Promise<boolean> {
  if (await findManifest(path)) return false;
  const entries = await readdir(path).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? undefined : [path],
  );
  if (entries && !entries.every(isUnfinished)) {
    throw fileError(
      path,
      'this exists and is not a space, so it is left alone. Give `output` a new or empty folder.',
    );
  }
  await makeFolder(path);
  await writeManifest(path, { spool: [] });
  return entries === undefined;
}

async function sweep(space: string, { spool, counts, anchors }: Manifest, alsoKept: string[]): Promise<void> {
  const kept = new Set([...spool.map(({ folder }) => folder), counts?.folder, anchors?.folder, ...alsoKept]);
  for (const name of await namesIn(space)) if (isUnfinished(name)) await remove(join(space, name));
  for (const parent of WORK_FOLDERS.map((name) => join(space, name))) {
    for (const folder of (await namesIn(parent)).map((name) => join(parent, name))) {
      const names = kept.has(folder)
        ? (await namesIn(folder)).filter((name) => name.endsWith('.partial'))
        : [''];
      for (const name of names) await remove(join(folder, name));
    }
    await rmdir(parent).catch(() => {});
  }
}

/** Whether a space holds nothing that a later run could use. */
async function isBare(space: string): Promise<boolean> {
  const spool = join(space, 'spool');
  for (const name of await namesIn(spool)) {
    if ((await namesIn(join(spool, name))).some((file) => !file.endsWith('.partial'))) return false;
  }
  return (await readManifest(space)).spool.length === 0;
}

export async function writeSpace<Result>(
  path: string,
  work: (writer: SpaceWriter) => Promise<Result>,
): Promise<Result> {
  try {
    const isNew = await claim(path);
    const space = await realpath(path);
    const unlock = await lockSpace(space);
    try {
      const earlier = await readManifest(space);
      return await work({
        space,
        earlier,
        sweep: (kept) => sweep(space, earlier, kept),
        async commit(manifest, vectors) {
          if (vectors) await commit(vectors, join(space, VECTOR_FILE_NAME));
          await writeManifest(space, manifest);
          await sweep(space, manifest, []);
        },
      });
    } finally {
      await unlock();
      if (await isBare(space)) {
        for (const name of [...WORK_FOLDERS, LOCK, MANIFEST_NAME]) await remove(join(space, name));
        if (isNew) await rmdir(space).catch(() => {});
      }
    }
  } catch (error) {
    throw explainSystemError(error);
  }
}
