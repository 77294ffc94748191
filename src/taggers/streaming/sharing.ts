// Who tags each block: the calling thread, other threads, or a cluster.
import type { Runner } from '../../jobs/job.ts';
import { withThreads } from '../../jobs/thread-runner.ts';
import { BLOCK_LENGTH } from '../../text/blocks.ts';
import type { Pipeline } from '../pipeline.ts';
import tagJob from './tag.job.ts';
import { type BlockTask, type TaggedBlock, tagBlock } from './tag-block.ts';

export interface Taggers {
  /** How many blocks may be under way or waiting to be written. */
  ahead: number;
  /** The length of block that suits them. */
  blockLength: number;
  run(task: BlockTask): Promise<TaggedBlock>;
}

interface LocalOptions {
  tagger: Pipeline;
  /** The path of its file. */
  model: string;
  threads: number;
  /** Of the input, as far as it is known. */
  size: number;
  signal?: AbortSignal;
}

/** Below this many characters, starting a thread takes longer than the work. */
const SMALL_INPUT = 2 ** 20;
/** A thread has blocks in hand, since the calling one hands out none while it tags. */
const BLOCKS_A_THREAD = 3;
/** Enough for the calling thread to go on while the others start. */
const HEAD_START = 64;
/** Its tokens and output are freed while they are young. Handing it to another thread would not pay. */
const SHORT_BLOCK = 2 ** 13;

export const remoteTaggers = (runner: Runner, model: string, { lists }: Pipeline): Taggers => ({
  ahead: 4 * runner.threads,
  blockLength: BLOCK_LENGTH,
  run: (task) => runner.run(tagJob, { model, lists, task }),
});

/** The calling thread is one of the `threads`: it has the model already, and takes what the others have no room for. */
export function withLocalTaggers<Result>(
  { tagger, model, threads, size, signal }: LocalOptions,
  work: (taggers: Taggers) => Promise<Result>,
): Promise<Result> {
  return withThreads({ threads: threads - 1, jobsEach: BLOCKS_A_THREAD, signal }, (runner) => {
    const others = remoteTaggers(runner, model, tagger);
    let room = BLOCKS_A_THREAD * runner.threads;
    let seen = 0;
    return work({
      ahead: threads > 1 ? HEAD_START + others.ahead : 1,
      blockLength: threads > 1 ? others.blockLength : SHORT_BLOCK,
      async run(task) {
        seen += task.text.length;
        if (room === 0 || Math.max(size, seen) < SMALL_INPUT) return tagBlock(tagger, task);
        room--;
        return others.run(task).finally(() => room++);
      },
    });
  });
}
