export type ByteStream = AsyncIterable<Uint8Array>;

export const NEWLINE = 0x0a;
/** Stands for lost bytes. It is never valid UTF-8, so readers drop the document that spans the gap. */
export const GAP = 0xff;

/** The same memory, with Buffer's native searching and decoding. */
export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const startsWith = (bytes: Uint8Array, signature: string): boolean =>
  asBuffer(bytes).toString('latin1', 0, signature.length) === signature;

export function countNewlines(bytes: Uint8Array): number {
  const buffer = asBuffer(bytes);
  let count = 0;
  for (let at = buffer.indexOf(NEWLINE); at >= 0; at = buffer.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** The same stream in parts of at most `length` bytes. */
export async function* inSteps(source: ByteStream, length: number): ByteStream {
  for await (const part of source) {
    for (let at = 0; at < part.length; at += length) yield part.subarray(at, at + length);
  }
}

/** The first `length` bytes of a stream (fewer if it ends or `isEnough` sooner), and the stream again from its start. */
export async function peek(
  source: ByteStream,
  length: number,
  isEnough?: (head: Buffer) => boolean,
): Promise<{ head: Buffer; bytes: ByteStream }> {
  const iterator = source[Symbol.asyncIterator]();
  const parts: Uint8Array[] = [];
  const results: Promise<IteratorResult<Uint8Array>>[] = [];
  let size = 0;
  while (size < length) {
    const next = iterator.next();
    results.push(next);
    // A failure after some bytes is raised in its turn, so that those bytes are not lost with it.
    const result = await (size === 0 ? next : next.catch(() => undefined));
    if (!result || result.done) break;
    parts.push(result.value);
    size += result.value.length;
    if (isEnough?.(Buffer.concat(parts, Math.min(size, length)))) break;
  }
  const head = Buffer.concat(parts, Math.min(size, length));
  // Not a generator: one that never started would not pass `return` on, and the file would stay open.
  const replay: AsyncIterator<Uint8Array> = {
    next: () => results.shift() ?? iterator.next(),
    return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
  };
  return { head, bytes: { [Symbol.asyncIterator]: () => replay } };
}

/** Buffer.concat would put a small result in a pool that other buffers share. */
export function concatOwned(parts: Uint8Array[]): Buffer<ArrayBuffer> {
  const whole = Buffer.allocUnsafeSlow(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
