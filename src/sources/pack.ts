import { concatOwned } from '../io/bytes.ts';
import { CHUNK_BYTES, type Chunk, type LoosePiece } from './chunk.ts';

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
