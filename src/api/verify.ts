import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LEXICON_FORMAT } from '../annotated/lexicon/lexicon.ts';
import { type Control, startStage } from '../base/progress.ts';
import { hasChecksums } from '../io/container.ts';
import { ContainerFile, containerKind } from '../io/container-file.ts';
import { MANIFEST_NAME } from '../space/manifest.ts';
import { MODEL_FORMAT } from '../taggers/model/model.ts';
import { pacer } from '../vectors/batches.ts';
import { openVectorFile } from '../vectors/formats/open.ts';
import { VECTOR_FORMAT } from '../vectors/layout.ts';
import { vectorFileOf } from './load-vectors.ts';

/** The space whose manifest, spool or counts `path` is in. Only the manifest can vouch for those. */
export function spaceAround(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  for (let part = resolve(path); dirname(part) !== part; part = dirname(part)) {
    const isPart = [MANIFEST_NAME, 'spool', 'counts'].includes(basename(part));
    if (isPart && existsSync(join(dirname(part), MANIFEST_NAME))) return dirname(part);
  }
  return undefined;
}

/** Any other file is checked by reading it as vectors. It may be one of halvec's, compressed. */
async function holdsChecksums(path: string): Promise<boolean> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const { head, bytes } = await openVectorFile(path, {});
  await bytes[Symbol.asyncIterator]().return?.();
  return hasChecksums(head);
}

/** Reads all of a stored file, and throws if it is damaged. Returns whether it has checksums to tell by. */
export async function verifyFile(given: string, control: Control): Promise<boolean> {
  const path = vectorFileOf(given);
  const kind = containerKind(path);
  if (kind === undefined) return holdsChecksums(path);
  const format = [VECTOR_FORMAT, MODEL_FORMAT, LEXICON_FORMAT].find((known) => known.kind === kind);
  const file = new ContainerFile(path, format);
  try {
    const advance = startStage(control, 'verifying', 'bytes', statSync(path).size);
    const pause = pacer();
    for (const bytes of file.verify()) {
      advance(bytes);
      await pause();
    }
    return file.hasChecksums;
  } finally {
    file.close();
  }
}
