import { Decompress, ZstdErrorCode } from 'fzstd';
import type { ByteStream } from '../bytes.ts';
import { damaged } from './damage.ts';

/** Small steps bound what one step can expand to. */
const STEP_BYTES = 2 ** 13;

export async function* unzstd(bytes: ByteStream, name: string): ByteStream {
  const output: Uint8Array[] = [];
  const decoder = new Decompress((block) => output.push(block));
  let position = 0;
  const push = (input: Uint8Array, isLast: boolean): Uint8Array[] => {
    try {
      decoder.push(input, isLast);
    } catch (error) {
      const isCut = (error as { code?: number }).code === ZstdErrorCode.UnexpectedEOF;
      throw damaged(name, 'zstd', isCut ? 'cut' : 'corrupt', position);
    }
    position += input.length;
    return output.splice(0);
  };
  for await (const part of bytes) {
    for (let at = 0; at < part.length; at += STEP_BYTES)
      yield* push(part.subarray(at, at + STEP_BYTES), false);
  }
  yield* push(new Uint8Array(), true);
}
