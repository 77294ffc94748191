import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { ByteStream } from '../bytes.ts';
import { damaged } from './damage.ts';

export async function* gunzip(bytes: ByteStream, name: string): ByteStream {
  const inflater = createGunzip({ chunkSize: 2 ** 18 });
  try {
    // A failure on either side surfaces in the iteration.
    yield* pipeline(Readable.from(bytes, { highWaterMark: 1 }), inflater, () => {});
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    throw damaged(name, 'gzip', code === 'Z_BUF_ERROR' ? 'cut' : 'corrupt', inflater.bytesWritten);
  }
}
