import zlib from 'node:zlib';
import yauzl from 'yauzl';
import { fileError } from '../../base/errors.ts';
import type { ByteStream } from '../../io/bytes.ts';
import { DamageError, damaged } from '../../io/compression/damage.ts';
import { isIgnoredMember } from '../names.ts';
import type { StoredFile } from '../stored-file.ts';
import { wholeInMemory } from './in-memory.ts';

async function* content(zip: yauzl.ZipFile, member: yauzl.Entry, name: string): ByteStream {
  if (!member.canDecodeFileData()) {
    throw fileError(name, 'this is encrypted, or packed with a method other than deflate. Unpack it first.');
  }
  let checksum = 0;
  try {
    for await (const part of await zip.openReadStreamPromise(member)) {
      // Node has crc32 from 20.15 on.
      checksum = zlib.crc32?.(part, checksum) ?? member.crc32;
      yield part;
    }
    if (checksum === member.crc32) return;
  } catch {}
  throw damaged(name, 'zip', 'corrupt', member.relativeOffsetOfLocalHeader);
}

export async function* members(entry: StoredFile): AsyncGenerator<StoredFile> {
  const source = entry.path ?? (await wholeInMemory(entry, 'zip'));
  let zip: yauzl.ZipFile | undefined;
  try {
    const options = { autoClose: false };
    zip = await (typeof source === 'string'
      ? yauzl.openPromise(source, options)
      : yauzl.fromBufferPromise(source, options));
    for await (const member of zip.eachEntry()) {
      if (member.uncompressedSize === 0 || isIgnoredMember(member.fileName)) continue;
      const name = `${entry.name}/${member.fileName}`;
      yield { name, bytes: content(zip, member, name) };
    }
  } catch (error) {
    throw new DamageError(
      `${entry.name}: the list of files at the end of this zip archive is missing or corrupt. Download or copy the file again.`,
      { cause: error },
    );
  } finally {
    zip?.close();
  }
}
