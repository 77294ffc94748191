import { defineJob } from '../jobs/job.ts';
import type { Chunk } from '../sources/chunk.ts';
import { parseChunk } from '../sources/parse-chunk.ts';
import { type TokenEncoder, threadEncoder } from '../text/token-encoder.ts';
import { type Segment, writeSegment } from './segment.ts';

interface Args {
  chunk: Chunk;
  tokenized: boolean;
  path: string;
  memory: number;
}

/** The result depends on the text alone, not on what the encoder has seen before. */
export function encodeSegment(encoder: TokenEncoder, text: Uint8Array): Segment {
  const { heap, keys, sequences } = encoder;
  const ids = encoder.encode(text);
  return heap.scoped(() => {
    const { oldIds, frequencies } = sequences.renumber(ids, keys.size);
    return {
      words: keys.spell(oldIds.slice(1)),
      frequencies: frequencies.view().slice(),
      ids: sequences.pack(ids),
    };
  });
}

/** Parses and tokenises a chunk into a segment. Digits are folded later, so that one spool serves both ways. */
export default defineJob('counts/spool', async ({ chunk, tokenized, path, memory }: Args) => {
  const { text, ...report } = await parseChunk(chunk);
  const encoder = threadEncoder({ language: chunk.language, foldDigits: false, tokenized }, memory);
  return writeSegment(path, encodeSegment(encoder, text), report);
});
