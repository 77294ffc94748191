import type { DecodedSegment } from '../io/compression/bzip2.ts';
import type { Segment } from '../io/compression/bzip2-segments.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import type { Runner } from '../jobs/job.ts';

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
