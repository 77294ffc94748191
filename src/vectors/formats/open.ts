import { statSync } from 'node:fs';
import { fileError } from '../../base/errors.ts';
import { type Control, startStage } from '../../base/progress.ts';
import { type ByteStream, peek, startsWith } from '../../io/bytes.ts';
import { decompress } from '../../io/compression/index.ts';
import { displayName, openBytes } from '../../io/open-bytes.ts';

export const HEAD_BYTES = 4096;
/** A smaller file is read before a progress bar could be seen. */
const LARGE_FILE_BYTES = 2 ** 24;
const STEP_BYTES = 2 ** 20;
const NAMES_SHOWN = 5;

/** Published vectors often come as a zip archive of one file. */
async function* onlyMember(path: string, bytes: ByteStream, control: Control): ByteStream {
  const { members } = await import('../../sources/archives/zip.ts');
  const archive = { name: path, path, bytes };
  const names: string[] = [];
  for await (const { name } of members(archive)) names.push(name.slice(path.length + 1));
  if (names.length !== 1) {
    const found = [`${names.length} files`, ...names.slice(0, NAMES_SHOWN)].join(', ');
    throw fileError(path, `this zip archive holds ${found}. Unpack the one with the vectors.`);
  }
  const advance = startStage(control, 'unpacking', 'bytes');
  for await (const member of members(archive)) {
    for await (const part of member.bytes) {
      advance(part.length);
      yield part;
    }
  }
}

async function* readHeld(bytes: Uint8Array, onRead: (bytes: number) => void): ByteStream {
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    onRead(Math.min(STEP_BYTES, bytes.length - at));
    yield bytes.subarray(at, at + STEP_BYTES);
  }
}

/** The first bytes of a vector file, and all of them, with any compression undone. */
export async function openVectorFile(path: string, { onProgress, signal }: Control, held?: Uint8Array) {
  const file = held ? undefined : statSync(path, { throwIfNoEntry: false });
  const size = held?.length ?? file?.size ?? 0;
  const control = size >= LARGE_FILE_BYTES ? { onProgress, signal } : { signal };
  const onRead = startStage(control, 'reading', 'bytes', size);
  const stream = held ? decompress(readHeld(held, onRead), path, {}) : openBytes(path, { onRead });
  const opened = await peek(stream, HEAD_BYTES);
  if (!startsWith(opened.head, 'PK\x03\x04')) return opened;
  await opened.bytes[Symbol.asyncIterator]().return?.();
  if (!file?.isFile())
    throw fileError(displayName(path), 'a zip archive cannot be piped or fetched. Give its path.');
  return peek(onlyMember(path, opened.bytes, control), HEAD_BYTES);
}
