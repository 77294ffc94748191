import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readSegmentInfo } from '../counts/segment.ts';
import spoolChunk from '../counts/spool.job.ts';
import { digestOf } from '../io/checksum.ts';
import { numberedPath } from '../io/numbered-path.ts';
import type { StageContext } from '../jobs/stage.ts';
import { openCorpus } from '../sources/corpus.ts';
import type { TextInputs } from '../sources/given-texts.ts';
import type { InputOptions } from '../sources/input-options.ts';
import { type Part, writePart } from './part.ts';

export type ReadingOptions = Omit<InputOptions, 'exclude' | 'runLanguage'>;

/** Raise this when a reader or the tokeniser gives other tokens, so that older spools are not taken as equal. */
const READING_REVISION = 4;

export interface Source {
  /** The same for the same files read in the same way; never the same for a stream. */
  fingerprint: string;
  files: { path: string; fingerprint: string }[];
  /** In bytes; infinite for a stream. */
  size: number;
  /** Skips the chunks whose segments an interrupted run left in `folder`. */
  spoolInto(folder: string, context: StageContext): Promise<Part>;
}

/** Finds the input's files, and reads none of them through. */
export async function openSource(
  inputs: TextInputs,
  options: ReadingOptions,
  { space, runLanguage }: { space: string; runLanguage?: string },
): Promise<Source> {
  const { from, encoding, lang, textField, wrapped, shard, skipErrors = false, tokenized = false } = options;
  const reading = { from, encoding, lang, runLanguage, textField, wrapped, skipErrors };
  const corpus = await openCorpus(inputs, { ...reading, tokenized, shard, exclude: space });
  const files = corpus.files.map(({ path, size, modified, isStream }) => ({
    path,
    fingerprint: digestOf(isStream ? randomUUID() : [resolve(path), size, modified, shard]),
  }));
  const method = [READING_REVISION, reading, tokenized];
  // By sizes alone, since each shard may read its own copy of the files.
  const series = digestOf(
    method,
    corpus.files.map(({ size }) => size),
    shard?.count,
  );
  const fingerprints = files.map(({ fingerprint }) => fingerprint);
  return {
    fingerprint: digestOf(
      method,
      fingerprints,
      corpus.files.map(({ changed }) => changed),
    ),
    files,
    size: corpus.size,
    async spoolInto(folder, context) {
      const segments: Part['segments'] = [];
      const contents: Part['contents'] = {};
      await context.withRunner(async (runner, memory) => {
        const spooled = corpus.read(runner, context, async (chunk, index) => {
          for (const { fingerprint, file } of chunk.pieces) if (fingerprint) contents[fingerprint] = file;
          const path = numberedPath(folder, index);
          const segment = existsSync(path)
            ? readSegmentInfo(path)
            : await runner.run(spoolChunk, { chunk, tokenized, path, memory }, [chunk.bytes.buffer]);
          return { ...segment, chunk: index };
        });
        for await (const segment of spooled) segments.push(segment);
      });
      const { language, inputs: summaries } = corpus.summary();
      const summary = {
        folder,
        language,
        tokenized,
        keepsCase: true as const,
        shard: shard && { ...shard, series },
        inputs: summaries,
      };
      const part = { summary, files: fingerprints, contents, segments };
      await writePart(part);
      return part;
    },
  };
}
