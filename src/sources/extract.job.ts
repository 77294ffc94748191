import { asBuffer, NEWLINE } from '../io/bytes.ts';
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

/** `shown` is `text` line for line, but may be blank where a paragraph has no tokens. */
function jsonLines(text: Buffer, shown: Uint8Array, labels: Label[]): Uint8Array {
  const lines = asBuffer(shown).toString().split('\n');
  const documents: string[][] = [];
  let start = 0;
  let isOpen = false;
  for (const line of lines) {
    const isBlank = start >= text.length || text[start] === NEWLINE;
    if (!isBlank && !isOpen) documents.push([]);
    if (line) documents.at(-1)?.push(line);
    isOpen = !isBlank;
    start = text.indexOf(NEWLINE, start) + 1 || text.length;
  }
  // The first may be the rest of one that started in the chunk before, and has no label.
  const unlabelled = documents.length - labels.length;
  const records = documents.map((paragraphs, index) => {
    const label = labels[index - unlabelled];
    const record = { id: label?.id ?? null, title: label?.title ?? null, text: paragraphs.join('\n').trim() };
    return label || record.text ? `${JSON.stringify(record)}\n` : '';
  });
  return Buffer.from(records.join(''));
}

async function extractChunk(args: ExtractArgs): Promise<Extracted> {
  const { chunk, settings } = args;
  const { text, labels, ...report } = await parseChunk(chunk, args.limit);
  // The cache that both calls below use starts afresh if it has outgrown this.
  threadEncoder(settings, args.memory);
  const { bytes, tokens } = args.tokens
    ? tokenLines(text, settings)
    : { bytes: text, tokens: countTokens(text, settings) };
  return {
    bytes: args.to === 'jsonl' ? jsonLines(asBuffer(text), bytes, labels) : bytes,
    tokens,
    ...report,
  };
}

// Small buffers share a pool, which is not ours to give away.
export default defineJob('sources/extract', extractChunk, ({ bytes }) =>
  bytes.length > Buffer.poolSize ? [bytes.buffer as ArrayBuffer] : [],
);
