import { fileError } from '../../base/errors.ts';
import { concatOwned } from '../../io/bytes.ts';
import { MAX_DOCUMENT_BYTES } from '../chunk.ts';
import type { StoredFile } from '../stored-file.ts';

/** Zip and Parquet are read from their end, so one that comes as a stream has to be held whole. */
export async function wholeInMemory({ name, bytes }: StoredFile, kind: string): Promise<Buffer<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of bytes) {
    parts.push(part);
    size += part.length;
    if (size > MAX_DOCUMENT_BYTES) {
      const limit = `${MAX_DOCUMENT_BYTES / 2 ** 20} MB`;
      throw fileError(
        name,
        `a ${kind} file over ${limit} cannot be read from a pipe or an archive. Save it as a file first.`,
      );
    }
  }
  return concatOwned(parts);
}
