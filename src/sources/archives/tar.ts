import { Readable } from 'node:stream';
import { extract } from 'tar-stream';
import { HalvecError } from '../../base/errors.ts';
import type { ByteStream } from '../../io/bytes.ts';
import { damaged } from '../../io/compression/damage.ts';
import { isIgnoredMember } from '../names.ts';
import type { StoredFile } from '../stored-file.ts';

/** A whole archive ends in at least one block of zeros. */
const BLOCK_BYTES = 512;

export async function* members({ name, bytes }: StoredFile): AsyncGenerator<StoredFile> {
  const archive = extract();
  let position = 0;
  let memberOffset = 0;
  let failure: unknown;
  async function* watched(): ByteStream {
    let zeros = 0;
    try {
      for await (const part of bytes) {
        position += part.length;
        const last = part.findLastIndex(Boolean);
        zeros = last < 0 ? zeros + part.length : part.length - 1 - last;
        yield part;
      }
      if (zeros < BLOCK_BYTES) throw damaged(name, 'tar', 'cut', position);
    } catch (error) {
      // Raised only after the members before it have been read.
      failure = error;
    }
  }
  const explain = (error: unknown): unknown => {
    if (error instanceof HalvecError) return error;
    // Only a header can be found wrong. The parser's other errors are ways of saying that the data stopped.
    if (/header/i.test(String(error))) return damaged(name, 'tar', 'corrupt', memberOffset);
    return failure ?? damaged(name, 'tar', 'cut', position);
  };
  async function* content(member: AsyncIterable<unknown>): ByteStream {
    try {
      // Leaving a member's own iterator early would end the whole archive.
      const iterator = member[Symbol.asyncIterator]();
      for (let next = await iterator.next(); !next.done; next = await iterator.next())
        yield next.value as Uint8Array;
    } catch (error) {
      throw explain(error);
    }
  }
  const source = Readable.from(watched(), { highWaterMark: 1 });
  source.pipe(archive as unknown as NodeJS.WritableStream);
  try {
    for await (const member of archive) {
      const { type, name: path, size } = member.header;
      memberOffset = member.offset;
      if (type === 'file' && size > 0 && !isIgnoredMember(path))
        yield { name: `${name}/${path}`, bytes: content(member) };
      member.resume();
    }
  } catch (error) {
    throw explain(error);
  } finally {
    source.destroy();
  }
  if (failure) throw failure;
}
