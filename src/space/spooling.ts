import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import type { SegmentInfo } from '../counts/segment.ts';
import spoolChunk from '../counts/spool.job.ts';
import { numberedPath } from '../io/numbered-path.ts';
import type { StageContext } from '../jobs/stage.ts';
import { openCorpus } from '../sources/corpus.ts';
import type { InputOptions } from '../sources/input-options.ts';
import type { Spool } from './manifest.ts';

export interface ReadingOptions extends Omit<InputOptions, 'exclude'> {
  /** The input is already tokenised: split at spaces and nowhere else. */
  tokenized?: boolean;
}

/** Raise this when a reader or the tokeniser gives other tokens, so that older spools are not taken as equal. */
const READING_REVISION = 1;

export interface Source {
  /** Absent for a stream, which may differ each time. */
  fingerprint?: string;
  spoolInto(folder: string, context: StageContext): Promise<Spool>;
}

/** Finds the input's files, and reads none of them yet. */
export async function openSource(inputs: string[], options: ReadingOptions, space: string): Promise<Source> {
  const { from, encoding, lang, textField, wrapped = false, skipErrors = false, tokenized = false } = options;
  const reading = { from, encoding, lang, textField, wrapped, skipErrors };
  const corpus = await openCorpus(inputs, { ...reading, exclude: space });
  const files = corpus.files.map(({ path, size, modified }) => [resolve(path), size, modified]);
  const fingerprint = corpus.files.some(({ isStream }) => isStream)
    ? undefined
    : createHash('sha256')
        .update(JSON.stringify([READING_REVISION, files, reading, tokenized]))
        .digest('hex');
  return {
    fingerprint,
    spoolInto: (folder, context) =>
      context.withRunner(async (runner, memory) => {
        const segments: SegmentInfo[] = [];
        const results = corpus.read(runner, context, (chunk, index) =>
          runner.run(spoolChunk, { chunk, tokenized, path: numberedPath(folder, index), memory }, [
            chunk.bytes.buffer,
          ]),
        );
        for await (const { segment } of results) segments.push(segment);
        const { language, inputs: summaries } = corpus.summary();
        return { folder, fingerprint, language, tokenized, inputs: summaries, segments };
      }),
  };
}
