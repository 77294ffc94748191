import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Level } from 'level';
import { explainSystemError, inputError } from '../io/errors.ts';
import { VECTOR_FILE_NAME } from '../vectors/file.ts';
import { findManifest, MANIFEST_NAME, type Manifest, readManifest, writeManifest } from './manifest.ts';

const STAGES = ['spool', 'counts'] as const;
const LOCK = 'lock';
const SCRATCH = 'scratch';

/** One run's hold on a space. New work lies beside the old until `commit`, so a failure loses nothing. */
export interface SpaceWriter {
  readonly path: string;
  readonly earlier: Manifest;
  readonly scratch: string;
  newFolder(stage: (typeof STAGES)[number]): string;
  /** Makes `manifest` the space's, with the vector file at `vectors`. Vectors of other counts are removed. */
  commit(manifest: Manifest, vectors?: string): Promise<void>;
}

const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

/** Marks a new or empty folder as a space, and returns whether it had to be made. */
async function claim(path: string): Promise<boolean> {
  if (await findManifest(path)) return false;
  const entries = await readdir(path).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? undefined : [path],
  );
  if (entries?.length) {
    throw inputError(
      path,
      undefined,
      'this exists and is not a space, so it is left alone. Give -o a new or empty folder.',
    );
  }
  await mkdir(path, { recursive: true });
  await writeManifest(path, {});
  return entries === undefined;
}

/** An open LevelDB is a lock that the system lifts when its process dies. */
async function lock(path: string): Promise<Level> {
  const database = new Level(join(path, LOCK));
  await database.open().catch((error: Error) => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    const isBusy = code === 'LEVEL_LOCKED';
    throw inputError(
      path,
      undefined,
      isBusy
        ? 'another run is writing this space. Wait for it to end.'
        : `cannot lock this space (${message}). Check that it can be written.`,
    );
  });
  return database;
}

/** Removes whatever the manifest does not name: replaced outputs, and those of failed runs. */
async function sweep(path: string, manifest: Manifest): Promise<void> {
  await remove(join(path, SCRATCH));
  for (const stage of STAGES) {
    const kept = manifest[stage]?.folder;
    if (!kept) await remove(join(path, stage));
    for (const name of await readdir(join(path, stage)).catch(() => [])) {
      if (name !== basename(kept ?? '')) await remove(join(path, stage, name));
    }
  }
}

export async function writeSpace<Result>(
  path: string,
  work: (writer: SpaceWriter) => Promise<Result>,
): Promise<Result> {
  let isNew = false;
  let held: Level | undefined;
  let current: Manifest | undefined;
  try {
    isNew = await claim(path);
    held = await lock(path);
    current = await readManifest(path);
    await sweep(path, current);
    return await work({
      path,
      earlier: current,
      scratch: join(path, SCRATCH),
      newFolder: (stage) => join(path, stage, randomUUID().slice(0, 8)),
      async commit(manifest, vectors) {
        const target = join(path, VECTOR_FILE_NAME);
        const areStale = !vectors && manifest.counts?.folder !== current?.counts?.folder;
        if (vectors) await rename(vectors, target);
        await writeManifest(path, manifest);
        current = manifest;
        if (areStale) await remove(target);
      },
    });
  } catch (error) {
    throw explainSystemError(error);
  } finally {
    if (current) await sweep(path, current);
    await held?.close();
    if (current && !current.spool) {
      for (const name of [LOCK, MANIFEST_NAME]) await remove(join(path, name));
      if (isNew) await rmdir(path).catch(() => {});
    }
  }
}
