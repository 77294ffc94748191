import { createBlockDecoder } from '../../kernels/bzip2.ts';
import {
  BLOCK_MARKER,
  CHECKSUM_BITS,
  checksumOf,
  MARKER_BITS,
  readBits,
  type Segment,
} from './bzip2-segments.ts';

/** With the flag for randomised blocks on top. Only early versions of bzip2 set it, and it makes the origin too large. */
const ORIGIN_BITS = 25;

let decode: ReturnType<typeof createBlockDecoder> | undefined;

/** The bytes of a segment that is exactly one block with the right checksum; else nothing. */
export function decodeBlock(segment: Segment): Uint8Array<ArrayBuffer> | undefined {
  const { bytes, startBit, endBit } = segment;
  if (readBits(bytes, startBit, MARKER_BITS) !== BLOCK_MARKER) return undefined;
  const originBit = startBit + MARKER_BITS + CHECKSUM_BITS;
  const origin = readBits(bytes, originBit, ORIGIN_BITS);
  decode ??= createBlockDecoder();
  return decode({
    bytes,
    start: originBit + ORIGIN_BITS,
    end: endBit,
    origin,
    checksum: checksumOf(segment),
  });
}
