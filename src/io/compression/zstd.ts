import { Decompress } from 'fzstd';
import xxhash from 'xxhash-wasm';
import { asBuffer, type ByteStream } from '../bytes.ts';
import { DamageError, damaged } from './damage.ts';

const FRAME = 0xfd2fb528;
const SKIPPABLE_FRAME = 0x184d2a5;
const REPEATED_BYTE = 1;
/** What zstd itself reads without --long. */
const MAX_WINDOW_BYTES = 2 ** 27;

/** Hands out a stream in pieces of exact lengths. */
class ExactReader {
  position = 0;
  #rest: Buffer = Buffer.alloc(0);

  constructor(
    private readonly parts: AsyncIterator<Uint8Array>,
    private readonly name: string,
  ) {}

  async has(length: number): Promise<boolean> {
    while (this.#rest.length < length) {
      const { done, value } = await this.parts.next();
      if (done) return false;
      this.#rest = this.#rest.length > 0 ? Buffer.concat([this.#rest, value]) : asBuffer(value);
    }
    return true;
  }

  async read(length: number): Promise<Buffer> {
    if (!(await this.has(length))) throw damaged(this.name, 'zstd', 'cut', this.position + this.#rest.length);
    const bytes = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    this.position += length;
    return bytes;
  }
}

let hashes: ReturnType<typeof xxhash> | undefined;

/** fzstd passes over a frame's checksum, so frames are walked here (RFC 8878) and it is given a block at a time. */
async function* readFrame(reader: ExactReader, magic: Buffer, name: string): ByteStream {
  const descriptor = await reader.read(1);
  const [flags] = descriptor;
  const isOneSegment = (flags >> 5) & 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : isOneSegment;
  const header = await reader.read(1 - isOneSegment + [0, 1, 2, 4][flags & 3] + sizeBytes);
  const window = isOneSegment
    ? header.subarray(-sizeBytes).reduceRight((size, byte) => size * 256 + byte)
    : 2 ** (10 + (header[0] >> 3));
  if (window > MAX_WINDOW_BYTES) {
    throw new DamageError(
      `${name}: this zstd data needs a window of over 128 MB. Pipe it through zstd -dc --long=31.`,
    );
  }
  hashes ??= xxhash();
  const hash = (await hashes).create64();
  const output: Uint8Array[] = [];
  const decoder = new Decompress((block) => output.push(block));
  let opening: Uint8Array[] = [magic, descriptor, header];
  for (let isLast = false; !isLast; opening = []) {
    const start = reader.position;
    const blockHeader = await reader.read(3);
    const fields = blockHeader.readUIntLE(0, 3);
    const block = await reader.read(((fields >> 1) & 3) === REPEATED_BYTE ? 1 : fields >> 3);
    isLast = (fields & 1) === 1;
    const checksum = await reader.read(isLast && flags & 4 ? 4 : 0);
    try {
      decoder.push(Buffer.concat([...opening, blockHeader, block, checksum]), isLast);
    } catch {
      throw damaged(name, 'zstd', 'corrupt', start);
    }
    for (const bytes of output) hash.update(bytes);
    if (checksum.length > 0 && checksum.readUInt32LE() !== Number(BigInt.asUintN(32, hash.digest()))) {
      throw damaged(name, 'zstd', 'corrupt', reader.position);
    }
    yield* output.splice(0);
  }
}

export async function* unzstd(bytes: ByteStream, name: string): ByteStream {
  const parts = bytes[Symbol.asyncIterator]();
  const reader = new ExactReader(parts, name);
  try {
    while (await reader.has(1)) {
      const magic = await reader.read(4);
      if (magic.readUInt32LE() === FRAME) {
        yield* readFrame(reader, magic, name);
      } else if (magic.readUInt32LE() >>> 4 === SKIPPABLE_FRAME) {
        for (let left = (await reader.read(4)).readUInt32LE(); left > 0; left -= 2 ** 16)
          await reader.read(Math.min(left, 2 ** 16));
      } else {
        throw damaged(name, 'zstd', 'corrupt', reader.position - magic.length);
      }
    }
  } finally {
    await parts.return?.();
  }
}
