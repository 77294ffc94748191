import type { ByteStream } from '../bytes.ts';

export const BLOCK_MARKER = 0x314159265359;
export const END_MARKER = 0x177245385090;
export const MARKER_BITS = 48;
export const CHECKSUM_BITS = 32;
/** More than the worst coding of a block takes. */
const MAX_SEGMENT_BYTES = 3 * 2 ** 20;
/** A marker covers five whole bytes wherever it starts, so one pair of bytes in four is enough to look at. */
const STRIDE = 4;

/** The bits from one marker up to the next. Markers fall at any bit, and may occur by chance inside a block. */
export interface Segment {
  /** Where `bytes` lie in the file. The first and last byte may be shared with the neighbours. */
  offset: number;
  bytes: Uint8Array;
  startBit: number;
  endBit: number;
}

/** Up to 48 bits, most significant first; bits past the end are zero. */
export function readBits(bytes: Uint8Array, position: number, count: number): number {
  let value = 0;
  for (let bit = position; bit < position + count; bit++) {
    value = value * 2 + ((bytes[bit >> 3] >> (7 - (bit & 7))) & 1);
  }
  return value;
}

export const checksumOf = ({ bytes, startBit }: Segment): number =>
  readBits(bytes, startBit + MARKER_BITS, CHECKSUM_BITS);

/** For each pair of bytes, a mask of the bit offsets at which a marker holds it. */
const OFFSETS_OF_PAIR = new Uint32Array(2 ** 16);
for (const marker of [BLOCK_MARKER, END_MARKER]) {
  for (let offset = 0; offset < 8 * STRIDE; offset++) {
    OFFSETS_OF_PAIR[Math.floor(marker / 2 ** (32 - offset)) % 2 ** 16] |= 1 << offset;
  }
}

/** The bit position of the first whole marker that starts at or after `fromBit`, or -1. */
function findMarker(bytes: Uint8Array, fromBit: number): number {
  for (let at = (fromBit + 7) >> 3; at + 1 < bytes.length; at += STRIDE) {
    const offsets = OFFSETS_OF_PAIR[(bytes[at] << 8) | bytes[at + 1]];
    if (offsets === 0) continue;
    for (let offset = 8 * STRIDE - 1; offset >= 0; offset--) {
      const bit = 8 * at - offset;
      if (!((offsets >>> offset) & 1) || bit < fromBit || bit + MARKER_BITS > 8 * bytes.length) continue;
      const value = readBits(bytes, bit, MARKER_BITS);
      if (value === BLOCK_MARKER || value === END_MARKER) return bit;
    }
  }
  return -1;
}

/** Cuts a bzip2 file at its markers, so that blocks can be decoded apart. The first segment is the signature. */
export async function* splitAtMarkers(source: ByteStream): AsyncGenerator<Segment> {
  let rest: Uint8Array = new Uint8Array();
  let offset = 0;
  let startBit = 0;
  let searchedBits = 1;
  const cutAt = (endBit: number): Segment => {
    const segment = { offset, bytes: new Uint8Array(rest.subarray(0, (endBit + 7) >> 3)), startBit, endBit };
    rest = rest.subarray(endBit >> 3);
    offset += endBit >> 3;
    startBit = endBit & 7;
    searchedBits = startBit + 1;
    return segment;
  };
  for await (const part of source) {
    rest = Buffer.concat([rest, part]);
    for (let bit = findMarker(rest, searchedBits); bit >= 0; bit = findMarker(rest, searchedBits)) {
      yield cutAt(bit);
    }
    searchedBits = Math.max(searchedBits, 8 * rest.length - MARKER_BITS);
    if (rest.length > MAX_SEGMENT_BYTES) yield cutAt(searchedBits - 1);
  }
  yield cutAt(8 * rest.length);
}

export function joinSegments(first: Segment, second: Segment): Segment {
  const distance = second.offset - first.offset;
  const bytes = Buffer.concat([first.bytes.subarray(0, distance), second.bytes]);
  return { ...first, bytes, endBit: 8 * distance + second.endBit };
}
