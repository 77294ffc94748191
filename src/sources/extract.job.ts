import { asBuffer } from '../io/bytes.ts';
import { defineJob } from '../jobs/job.ts';
import type { TextSettings } from '../text/settings.ts';
import { threadEncoder } from '../text/token-encoder.ts';
import { countTokens, tokenLines } from '../text/token-lines.ts';
import type { Chunk, Label } from './chunk.ts';
import { parseChunk } from './parse-chunk.ts';
import type { Tally } from './summary.ts';

export interface ExtractArgs {
  chunk: Chunk;
  settings: TextSettings;
  tokens: boolean;
  to: 'text' | 'jsonl';
  /** Of documents. */
  limit?: number;
  /** In bytes, for the tokeniser's cache. */
  memory: number;
}

export interface Extracted extends Tally {
  bytes: Uint8Array;
}

function jsonLines(text: Uint8Array, labels: Label[]): Uint8Array {
  const documents = asBuffer(text)
    .toString()
    .split('\n\n')
    .map((document) => document.trim())
    .filter(Boolean);
  // The first may be the rest of one that started in the chunk before, and has no label.
  const unlabelled = Math.max(0, documents.length - labels.length);
  const lines = documents.map((document, index) => {
    const { id = null, title = null } = labels[index - unlabelled] ?? {};
    return `${JSON.stringify({ id, title, text: document })}\n`;
  });
  return Buffer.from(lines.join(''));
}

async function extractChunk(args: ExtractArgs): Promise<Extracted> {
  const { chunk, settings } = args;
  const { text, documents, labels, skipped } = await parseChunk(chunk, args.limit);
  // The cache that both calls below use starts afresh if it has outgrown this.
  threadEncoder(settings, args.memory);
  const { bytes, tokens } = args.tokens
    ? tokenLines(text, settings)
    : { bytes: text, tokens: countTokens(text, settings) };
  return { bytes: args.to === 'jsonl' ? jsonLines(bytes, labels) : bytes, documents, tokens, skipped };
}

// Small buffers share a pool, which is not ours to give away.
export default defineJob('sources/extract', extractChunk, ({ bytes }) =>
  bytes.length > Buffer.poolSize ? [bytes.buffer as ArrayBuffer] : [],
);
