import { writeSegment } from '../../src/counts/segment.ts';
import { encodeSegment } from '../../src/counts/spool.job.ts';
import { MIN_BATCH_BYTES } from '../../src/counts/steps.ts';
import { threadEncoder } from '../../src/text/token-encoder.ts';

/** Runs jobs on this thread, with so little memory for text that even a small corpus takes many runs. */
export function crampedContext(scratch, { threads, batchBytes, tableBytes = 2 ** 24 }) {
  const jobs = [];
  const run = async (job, args) => {
    jobs.push(job.name);
    return job.run(args);
  };
  const withRunner = (work, need) =>
    work({ threads, run }, need ? need.bytes - MIN_BATCH_BYTES + batchBytes : tableBytes);
  return { scratch: scratch.path(), withRunner, jobs };
}

export async function spoolOf(scratch, texts) {
  const encoder = threadEncoder({ language: 'pt', foldDigits: false, tokenized: true }, undefined, true);
  const segments = [];
  for (const text of texts)
    segments.push(await writeSegment(scratch.path(), encodeSegment(encoder, Buffer.from(text))));
  return segments;
}

/** Cuts text after every so many spaces or line ends, so that paragraphs run across segments. */
export const cutEvery = (text, tokens) => text.match(new RegExp(`(?:\\S*\\s){1,${tokens}}`, 'g'));
