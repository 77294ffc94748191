import Bzip2 from '@foxglove/wasm-bz2';
import { BLOCK_MARKER, END_MARKER, MARKER_BITS, readBits, type Segment } from './bzip2-segments.ts';

/** Runs of one byte let a block of 900,000 bytes expand 51-fold. */
const OUTPUT_SIZES = [2 ** 21, 46_000_000];
const SIGNATURE = Buffer.from('BZh9');

let decoder: Promise<Bzip2> | undefined;

/** A whole bzip2 file that holds just this block. */
function asFile({ bytes, startBit, endBit }: Segment): Uint8Array {
  const file = new Uint8Array(SIGNATURE.length + bytes.length + 11);
  file.set(SIGNATURE);
  const wholeBytes = (endBit - startBit) >> 3;
  for (let at = 0; at < wholeBytes; at++) {
    file[SIGNATURE.length + at] = (bytes[at] << startBit) | (bytes[at + 1] >> (8 - startBit));
  }
  let position = 8 * (SIGNATURE.length + wholeBytes);
  const append = (value: number, count: number): void => {
    for (let bit = count - 1; bit >= 0; bit--, position++) {
      file[position >> 3] |= (Math.floor(value / 2 ** bit) % 2) << (7 - (position & 7));
    }
  };
  const oddBits = (endBit - startBit) & 7;
  append(readBits(bytes, endBit - oddBits, oddBits), oddBits);
  append(END_MARKER, MARKER_BITS);
  append(readBits(bytes, startBit + MARKER_BITS, 32), 32);
  return file;
}

/** The bytes of a segment that is exactly one block with the right checksum; else nothing. */
export async function decodeBlock(segment: Segment): Promise<Uint8Array | undefined> {
  if (readBits(segment.bytes, segment.startBit, MARKER_BITS) !== BLOCK_MARKER) return undefined;
  decoder ??= Bzip2.init();
  const bzip2 = await decoder;
  const file = asFile(segment);
  for (const size of OUTPUT_SIZES) {
    try {
      return bzip2.decompress(file, size);
    } catch (error) {
      if (!String(error).includes('BZ_OUTBUFF_FULL')) break;
    }
  }
  return undefined;
}
