// The two steps of any count: batches of the spool into runs, and ranges of the runs' rows into LevelDB.
import { join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { numberedPath } from '../io/numbered-path.ts';
import type { Runner } from '../jobs/job.ts';
import { type Range, shareOut } from '../jobs/ranges.ts';
import { MEGABYTE } from '../jobs/resources.ts';
import { runAll, type StageContext } from '../jobs/stage.ts';
import { type Batch, batchOf } from './batch.ts';
import { rowBytes } from './run.ts';
import type { SegmentInfo } from './segment.ts';
import sumRuns from './sum-runs.job.ts';

/** A word's place in the hash table, the accumulator and the indexes of a job. */
const BYTES_A_WORD = 96;
const BYTES_A_TERM = 64;
/** A row's key costs LevelDB about as much time as this many bytes of its value. */
const BYTES_A_KEY = 128;
export const MIN_BATCH_BYTES = 16 * MEGABYTE;
/** Larger batches gain little speed, and an interruption would lose more work. */
const MAX_BATCH_BYTES = 256 * MEGABYTE;
/** A few runs more cost no time, so batches pass this size only to keep to so many. */
const USUAL_BATCH = { bytes: 64 * MEGABYTE, count: 8 };
/** LevelDB maps its files, so a reader's memory grows to the size of a partition. */
const MAX_RANGE_BYTES = 32 * MEGABYTE;

export class CountSteps {
  /** What every job holds, whatever its share of the work. */
  readonly #heldBytes: number;
  readonly #words: number;

  constructor(
    private readonly context: StageContext,
    { words, bytes, terms = 0 }: { words: number; bytes: number; terms?: number },
  ) {
    this.#words = words;
    this.#heldBytes = words * BYTES_A_WORD + 2 * bytes + terms * BYTES_A_TERM;
  }

  /** Has each batch, with `reach` tokens on either side, written to a file. Returns the files. */
  eachBatch(
    stage: string,
    spool: SegmentInfo[],
    { reach, bytesAToken }: { reach: number; bytesAToken: number },
    write: (runner: Runner, batch: Batch, path: string) => Promise<unknown>,
  ): Promise<string[]> {
    const { context } = this;
    const costs = spool.map(({ length }) => length * bytesAToken);
    const wanted = Math.max(USUAL_BATCH.bytes, sumOf(costs, (cost) => cost) / USUAL_BATCH.count);
    return this.#step((runner, memory) =>
      runAll(
        { context, runner, stage, unit: 'tokens' },
        shareOut(costs, Math.min(memory, wanted, MAX_BATCH_BYTES), runner.threads).map(({ start, end }) =>
          batchOf(spool, start, end, reach),
        ),
        ({ own }) => sumOf(own, ({ tokens }) => tokens),
        async (batch, index) => {
          const path = numberedPath(join(context.scratch, stage), index);
          await write(runner, batch, path);
          return path;
        },
      ),
    );
  }

  /** Works on ranges of rows that fit in the memory, given each row's bytes. */
  eachRange<Result>(
    stage: string,
    costs: Float64Array,
    work: (runner: Runner, range: Range, index: number) => Promise<Result>,
  ): Promise<Result[]> {
    return this.#step((runner, memory) =>
      runAll(
        { context: this.context, runner, stage, unit: 'bytes' },
        shareOut(costs, Math.min(memory / 2, MAX_RANGE_BYTES), runner.threads),
        ({ start, end }) => costs.subarray(start, end).reduce((sum, cost) => sum + cost),
        (range, index) => work(runner, range, index),
      ),
    );
  }

  /** Sums runs whose rows are `rows` of the store. */
  store(stage: string, runs: string[], rows: Range, pathOf: (partition: number) => string) {
    const costs = rowBytes(runs, rows.end - rows.start).map((bytes) => bytes + BYTES_A_KEY);
    return this.eachRange(stage, costs, (runner, range, index) =>
      runner.run(sumRuns, { ...range, firstId: rows.start, runs, words: this.#words, path: pathOf(index) }),
    );
  }

  /** Threads for each step, so that the memory of a batch is given back before LevelDB needs its own. */
  #step<Result>(work: (runner: Runner, memory: number) => Promise<Result>): Promise<Result> {
    return this.context.withRunner((runner, memory) => work(runner, memory - this.#heldBytes), {
      bytes: this.#heldBytes + MIN_BATCH_BYTES,
      cause: `${this.#words} words`,
      remedy: 'raise `minCount`',
    });
  }
}
