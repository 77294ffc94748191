import { statSync } from 'node:fs';
import { inputError } from '../../base/errors.ts';
import { type Control, startStage } from '../../base/progress.ts';
import { type ByteStream, peek, startsWith } from '../../io/bytes.ts';
import { displayName, openBytes } from '../../io/open-bytes.ts';

export const HEAD_BYTES = 4096;
/** A smaller file is read before a progress bar could be seen. */
const LARGE_FILE_BYTES = 2 ** 24;
const NAMES_SHOWN = 5;

/** Published vectors often come as a zip archive of one file. */
async function* onlyMember(path: string, bytes: ByteStream, control: Control): ByteStream {
  const { members } = await import('../../sources/archives/zip.ts');
  const archive = { name: path, path, bytes };
  const names: string[] = [];
  for await (const { name } of members(archive)) names.push(name.slice(path.length + 1));
  if (names.length !== 1) {
    const found = [`${names.length} files`, ...names.slice(0, NAMES_SHOWN)].join(', ');
    throw inputError(path, undefined, `this zip archive holds ${found}. Unpack the one with the vectors.`);
  }
  const advance = startStage(control, 'unpacking', 'bytes');
  for await (const member of members(archive)) {
    for await (const part of member.bytes) {
      advance(part.length);
      yield part;
    }
  }
}

/** The first bytes of a vector file, and all of them, with any compression undone. */
export async function openVectorFile(path: string, { onProgress, signal }: Control) {
  const file = statSync(path, { throwIfNoEntry: false });
  const size = file?.size ?? 0;
  const control = size >= LARGE_FILE_BYTES ? { onProgress, signal } : { signal };
  const onRead = startStage(control, 'reading', 'bytes', size);
  const opened = await peek(openBytes(path, { onRead }), HEAD_BYTES);
  if (!startsWith(opened.head, 'PK\x03\x04')) return opened;
  await opened.bytes[Symbol.asyncIterator]().return?.();
  if (!file?.isFile())
    throw inputError(displayName(path), undefined, 'a zip archive cannot be piped. Name it.');
  return peek(onlyMember(path, opened.bytes, control), HEAD_BYTES);
}
