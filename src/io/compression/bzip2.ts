import { asBuffer, type ByteStream, GAP } from '../bytes.ts';
import { decodeBlock } from './bzip2-block.ts';
import {
  CHECKSUM_BITS,
  checksumOf,
  END_MARKER,
  joinSegments,
  MARKER_BITS,
  readBits,
  type Segment,
  splitAtMarkers,
} from './bzip2-segments.ts';
import { damaged } from './damage.ts';

export interface DecodedSegment {
  segment: Segment;
  output: Uint8Array | undefined;
}

export interface Bzip2Options {
  /** Applies `decodeBlock` to each segment, in order. Default: on this thread. */
  decodeSegments?: (segments: AsyncIterable<Segment>) => AsyncIterable<DecodedSegment>;
  /** If given, it is told of each corrupt block, and decoding goes on with the next. */
  onLostBlock?: () => void;
}

/** How many chance markers one block may hold. Even one occurs only once in 17,000 GB. */
const MAX_JOINS = 2;

async function* decodeHere(segments: AsyncIterable<Segment>): AsyncGenerator<DecodedSegment> {
  for await (const segment of segments) yield { segment, output: decodeBlock(segment) };
}

/** For the end of a stream, what follows it in the segment: nothing, or the next stream's signature. */
function afterStreamEnd({ bytes, startBit, endBit }: Segment): string | undefined {
  const end = startBit + MARKER_BITS + CHECKSUM_BITS;
  if (end > endBit || readBits(bytes, startBit, MARKER_BITS) !== END_MARKER) return undefined;
  return asBuffer(bytes).toString('latin1', (end + 7) >> 3);
}

/** Decodes any number of streams, checking the checksum of every block and every stream. */
export async function* bunzip2(bytes: ByteStream, name: string, options: Bzip2Options): ByteStream {
  const decoded = (options.decodeSegments ?? decodeHere)(splitAtMarkers(bytes))[Symbol.asyncIterator]();
  const ahead: DecodedSegment[] = [];
  const lookAhead = async (index: number): Promise<DecodedSegment | undefined> => {
    while (ahead.length <= index) {
      const { done, value } = await decoded.next();
      if (done) break;
      ahead.push(value);
    }
    return ahead[index];
  };
  /** Decodes a block that chance markers cut into pieces, and takes those pieces off the queue. */
  const rejoin = async (first: Segment): Promise<Uint8Array | undefined> => {
    let segment = first;
    for (let joins = 0; joins < MAX_JOINS && (await lookAhead(joins)); joins++) {
      segment = joinSegments(segment, ahead[joins].segment);
      const output = decodeBlock(segment);
      if (output) {
        ahead.splice(0, joins + 1);
        return output;
      }
    }
    return undefined;
  };
  /** Undefined once the stream has lost a block. */
  let checksum: number | undefined = 0;
  try {
    while (await lookAhead(0)) {
      const { segment, output: alone } = ahead.shift() as DecodedSegment;
      const isLast = !(await lookAhead(0));
      const rest =
        segment.offset === 0 ? asBuffer(segment.bytes).toString('latin1') : afterStreamEnd(segment);
      if (rest !== undefined && (isLast ? /^\0*$/ : /^BZh[1-9]$/).test(rest)) {
        if (segment.offset > 0 && checksum !== undefined && checksum !== checksumOf(segment)) {
          if (!options.onLostBlock) throw damaged(name, 'bzip2', 'corrupt', segment.offset);
          options.onLostBlock();
        }
        checksum = 0;
        continue;
      }
      const output = alone ?? (await rejoin(segment));
      if (output) {
        if (checksum !== undefined)
          checksum = (((checksum << 1) | (checksum >>> 31)) ^ checksumOf(segment)) >>> 0;
        yield output;
      }
      if (!(await lookAhead(0))) {
        const isCut = rest === undefined || 'BZh'.startsWith(rest.slice(0, 3));
        throw damaged(
          name,
          'bzip2',
          isCut ? 'cut' : 'corrupt',
          segment.offset + (isCut ? segment.bytes.length : 0),
        );
      }
      if (output) continue;
      if (!options.onLostBlock) throw damaged(name, 'bzip2', 'corrupt', segment.offset);
      options.onLostBlock();
      checksum = undefined;
      yield Uint8Array.of(GAP);
    }
  } finally {
    await decoded.return?.();
  }
}
