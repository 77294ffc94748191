import { createRequire } from 'node:module';
import type { XzReadableStream } from 'xz-decompress';
import { fileError, HalvecError } from '../../base/errors.ts';
import type { ByteStream } from '../bytes.ts';
import { damaged } from './damage.ts';

const SIGNATURE = Buffer.from('fd377a585a00', 'hex');
const FOOTER_END = /YZ\0*$/;
const STEP_BYTES = 2 ** 16;
const [CHECK_AT, BLOCK_AT, HEADER_BYTES] = [7, 12, 64];
const [SHA_256, LZMA2] = [0x0a, 0x21];
const MAX_DICTIONARY_MEGABYTES = 64;

/** The package serves one stream at a time and makes others wait, so each stream gets a copy of it. */
function loadDecoder(): typeof XzReadableStream {
  const require = createRequire(import.meta.url);
  delete require.cache[require.resolve('xz-decompress')];
  return require('xz-decompress').XzReadableStream;
}

/** What the decoder lacks for the stream that starts so. It reports each of these as it does damage. */
function unsupportedIn(start: Uint8Array): string | undefined {
  if (start[CHECK_AT] === SHA_256) return 'a SHA-256 check';
  // A stream of no blocks has a zero where the first one's header would be.
  if (!start[BLOCK_AT]) return undefined;
  const flags = start[BLOCK_AT + 1];
  if (flags & 0x03) return 'a filter beside LZMA2';
  let at = BLOCK_AT + 2;
  // The block's two sizes may come first, in seven bits a byte.
  for (const isStated of [flags & 0x40, flags & 0x80]) while (isStated && start[at++] & 0x80);
  const code = start[at + 2];
  const megabytes = (2 + (code & 1)) * 2 ** ((code >> 1) - 9);
  const isTooLarge = start[at] === LZMA2 && code <= 40 && megabytes > MAX_DICTIONARY_MEGABYTES;
  return isTooLarge
    ? `a dictionary of ${megabytes} MB, over the limit of ${MAX_DICTIONARY_MEGABYTES}`
    : undefined;
}

/** The input in small parts, with `null` between two streams: the decoder stops at the end of one. */
async function* splitStreams(bytes: ByteStream): AsyncGenerator<Uint8Array | null> {
  const lookBehind = 1024;
  let rest = Buffer.alloc(0);
  function* steps(end: number): Generator<Uint8Array> {
    for (let at = 0; at < end; at += STEP_BYTES) yield rest.subarray(at, Math.min(end, at + STEP_BYTES));
    rest = rest.subarray(Math.max(0, end));
  }
  for await (const part of bytes) {
    rest = Buffer.concat([rest, part]);
    for (let at = rest.indexOf(SIGNATURE, 1); at > 0; at = rest.indexOf(SIGNATURE, at + 1)) {
      if (!FOOTER_END.test(rest.toString('latin1', Math.max(0, at - lookBehind), at))) continue;
      yield* steps(at);
      yield null;
      at = 0;
    }
    yield* steps(rest.length - lookBehind);
  }
  yield* steps(rest.length);
}

export async function* unxz(bytes: ByteStream, name: string): ByteStream {
  const parts = splitStreams(bytes);
  let position = 0;
  let lastLength = 0;
  let isFileOver = false;
  let header = Buffer.alloc(0);
  try {
    while (!isFileOver) {
      let isStreamOver = false;
      header = Buffer.alloc(0);
      const next = async (): Promise<Uint8Array | undefined> => {
        if (isStreamOver) return undefined;
        const { done = false, value } = await parts.next();
        isFileOver = done;
        isStreamOver = !value;
        lastLength = value?.length ?? 0;
        position += lastLength;
        if (value && header.length < HEADER_BYTES) header = Buffer.concat([header, value]);
        return value ?? undefined;
      };
      const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
        const part = await next();
        if (part) controller.enqueue(part);
        else controller.close();
      };
      yield* new (loadDecoder())(new ReadableStream({ pull }, { highWaterMark: 0 }));
      for (let padding = await next(); padding; padding = await next()) {
        if (padding.some(Boolean)) throw damaged(name, 'xz', 'corrupt', position - lastLength);
      }
    }
  } catch (error) {
    if (error instanceof HalvecError || (error as Error).name === 'AbortError') throw error;
    const unsupported = unsupportedIn(header);
    if (unsupported) {
      const remedy = 'Unpack it with "xz -d", or pipe it in through "xz -dc".';
      throw fileError(name, `this xz file has ${unsupported}, which halvec cannot read. ${remedy}`);
    }
    throw damaged(name, 'xz', isFileOver ? 'cut' : 'corrupt', position - lastLength);
  } finally {
    await parts.return(undefined);
  }
}
