import { createHash } from 'node:crypto';
import { concatOwned } from '../io/bytes.ts';
import type { DecodedSegment } from '../io/compression/bzip2.ts';
import type { Segment } from '../io/compression/bzip2-segments.ts';
import type { ReadOptions } from '../io/open-bytes.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import type { Runner } from '../jobs/job.ts';
import { CHUNK_BYTES, type Chunk, type LoosePiece } from './chunk.ts';
import { loadSplitter } from './formats/index.ts';
import type { Format } from './input-options.ts';
import type { ListedFile } from './inputs.ts';
import { type OpenFile, openFile, type Reader } from './open.ts';
import { recognise } from './recognise.ts';
import type { Reading } from './stored-file.ts';

/** A shorter file may equal another by chance. */
const TELLING_BYTES = 256;

async function* split(file: OpenFile<Format>, reading: Reading): AsyncGenerator<LoosePiece> {
  const { format, storedHead } = file;
  let isDue = storedHead.length >= TELLING_BYTES;
  for await (const part of (await loadSplitter(format))(file, reading)) {
    if (isDue)
      part.piece.fingerprint = createHash('sha256').update(storedHead).digest('base64url').slice(0, 16);
    isDue = false;
    yield part;
  }
}

/** Cuts a file, whatever its compression, archive and format, into pieces of whole documents. */
export function filePieces(
  file: ListedFile<Format>,
  reading: Reading,
  options: ReadOptions,
): AsyncGenerator<LoosePiece> {
  const reader: Reader<Format, LoosePiece> = {
    ...reading,
    from: file.from,
    encoding: file.encoding,
    recognise: (name, head) => recognise(name, head, reading.textField),
    read: (opened) => split(opened, reading),
  };
  return openFile(file, reader, options);
}

/** A segment this short is the start or end of a stream, or a block not worth a trip to a worker. */
const MIN_JOB_BYTES = 2 ** 12;

/** Decodes the blocks of a bzip2 file on all of a runner's threads. */
export async function* decodeInParallel(
  runner: Runner,
  segments: AsyncIterable<Segment>,
): AsyncGenerator<DecodedSegment> {
  const { default: job } = await import('./decode-block.job.ts');
  yield* mapInOrder(segments, 4 * runner.threads, async (segment) => ({
    segment,
    output: await (segment.bytes.length < MIN_JOB_BYTES ? job.run(segment) : runner.run(job, segment)),
  }));
}

const MAX_PIECES = 2 ** 13;

export type Packed = Pick<Chunk, 'pieces' | 'bytes'>;

function join(parts: LoosePiece[]): Packed {
  const isWhole = parts.length === 1 && parts[0].isOwned;
  return {
    pieces: parts.map(({ piece, bytes }) => ({ ...piece, length: bytes.length })),
    bytes: isWhole
      ? (parts[0].bytes as Uint8Array<ArrayBuffer>)
      : concatOwned(parts.map(({ bytes }) => bytes)),
  };
}

/** Gathers small parts, such as the files of a folder, until they are worth a job. */
export async function* pack(parts: AsyncIterable<LoosePiece>): AsyncGenerator<Packed> {
  let gathered: LoosePiece[] = [];
  let size = 0;
  for await (const part of parts) {
    gathered.push(part);
    size += part.bytes.length;
    if (size < CHUNK_BYTES / 2 && gathered.length < MAX_PIECES) continue;
    yield join(gathered);
    gathered = [];
    size = 0;
  }
  if (gathered.length > 0) yield join(gathered);
}
