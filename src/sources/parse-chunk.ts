import { asBuffer } from '../io/bytes.ts';
import type { Chunk } from './chunk.ts';
import { Collector, type ParsedChunk } from './collector.ts';
import { loadParser } from './formats/index.ts';

/** The clean text of a chunk, or of its first `limit` documents. This is the worker's half of reading. */
export async function parseChunk(chunk: Chunk, limit = Number.POSITIVE_INFINITY): Promise<ParsedChunk> {
  const collector = new Collector(chunk, limit);
  const bytes = asBuffer(chunk.bytes);
  let start = 0;
  for (const piece of chunk.pieces) {
    if (collector.isFull) break;
    (await loadParser(piece.format))(bytes.subarray(start, start + piece.length), piece, collector);
    start += piece.length;
  }
  return collector.result();
}
