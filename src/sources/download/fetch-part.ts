import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { HalvecError } from '../../base/errors.ts';
import { readStored } from '../../io/open-bytes.ts';
import { isNetworkFault, PassingFailure } from './failures.ts';
import type { DumpFile } from './find-export.ts';
import type { Mirror } from './mirror.ts';
import { type DownloadedFile, stagedPath } from './staging.ts';

export interface PartControl {
  signal: AbortSignal;
  /** Told how many of the part's bytes are on disk. */
  onSize: (bytes: number) => void;
}

const sizeOf = (path: string): Promise<number> =>
  stat(path).then(
    ({ size }) => size,
    () => 0,
  );

async function isSound(path: string, part: DumpFile, signal: AbortSignal): Promise<boolean> {
  const size = await sizeOf(path);
  if (size === 0 || size !== (part.bytes ?? size)) return false;
  const hash = createHash('sha256');
  for await (const bytes of readStored(path, { signal })) hash.update(bytes);
  return hash.digest('hex') === part.sha256;
}

/** Where in the file a response begins: a server may ignore the range that it was asked for. */
function firstByte({ statusCode, headers }: IncomingMessage): number {
  return statusCode === 200 ? 0 : Number(/^bytes (\d+)-/.exec(headers['content-range'] ?? '')?.[1]);
}

/** Fetches what `target` still lacks of a part. */
async function complete(
  mirror: Mirror,
  part: DumpFile,
  target: string,
  { onSize }: PartControl,
): Promise<void> {
  let size = await sizeOf(target);
  let furthest = size;
  const save = async (response: IncomingMessage): Promise<void> => {
    // Nothing lies past what we have; the checksum tells whether that is the whole.
    if (response.statusCode === 416) return;
    const start = firstByte(response);
    if (!(start <= size)) throw mirror.refusal(part.path, response);
    const file = await open(target, constants.O_WRONLY | constants.O_CREAT | constants.O_NOFOLLOW);
    try {
      await file.truncate(start);
      size = start;
      for await (const bytes of response) {
        if (part.bytes && size + bytes.length > part.bytes) return;
        size += (await file.write(bytes, 0, bytes.length, size)).bytesWritten;
        onSize(size);
      }
      if (!part.bytes || size === part.bytes) return;
    } catch (error) {
      if (!isNetworkFault(error)) throw error;
    } finally {
      await file.close();
    }
    const madeProgress = size > furthest;
    furthest = Math.max(furthest, size);
    throw new PassingFailure('the connection broke', madeProgress);
  };
  await mirror.fetch(part.path, save, () => ({ headers: size > 0 ? { range: `bytes=${size}-` } : {} }));
}

/** Sees to it that a sound copy of a part is in `folder`: under its name already, or else staged. */
export async function fetchPart(
  mirror: Mirror,
  part: DumpFile,
  folder: string,
  control: PartControl,
): Promise<DownloadedFile> {
  const path = join(folder, part.name);
  const reused = await isSound(path, part, control.signal);
  const target = reused ? path : stagedPath(path);
  for (let attempts = 0; !reused && !(await isSound(target, part, control.signal)); attempts++) {
    if (attempts > 0) await rm(target, { force: true });
    if (attempts === 2) {
      throw new HalvecError(
        `${mirror.address(part.path)}: its SHA-256 checksum was wrong twice, so it was discarded. Try another \`mirror\`.`,
      );
    }
    await complete(mirror, part, target, control);
  }
  const bytes = await sizeOf(target);
  control.onSize(bytes);
  return { path, bytes, sha256: part.sha256, reused };
}
