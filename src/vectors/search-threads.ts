// This thread searches, and others join it once there is enough work to repay starting them.
import { availableParallelism } from 'node:os';
import { installedMemory, MEGABYTE } from '../jobs/resources.ts';
import { threadRunner } from '../jobs/thread-runner.ts';
import { LANES } from '../kernels/coarse-scan.ts';
import type { Hit } from './ranking.ts';
import type { Rows } from './rows.ts';
import searchJob from './search.job.ts';
import type { Probe, Search, SearchRunner } from './search.ts';
import { nextTurn } from './turns.ts';

/** Queries times numbers in the table: about as long as a thread takes to start. */
const WORK_A_HELPER = 2 ** 34;
/** A helper has its next batch at hand while this thread is busy with its own. */
const BATCHES_AHEAD = 2;
const IDLE_MILLISECONDS = 1000;
const ROWS_AT_ONCE = 4096;
const MEMORY_SHARE = 1 / 4;

interface Helper {
  /** It never settles if the thread cannot start, and the others then do the work. */
  ready: Promise<unknown>;
  search(probes: Probe[], k: number): Promise<Hit[][]>;
  end(): Promise<void>;
}

function sharedCopy(rows: Rows): Float32Array {
  const values = new Float32Array(new SharedArrayBuffer(4 * rows.count * rows.dimensions));
  for (let start = 0; start < rows.count; start += ROWS_AT_ONCE)
    values.set(rows.read(start, Math.min(rows.count, start + ROWS_AT_ONCE)), start * rows.dimensions);
  return values;
}

function startHelper(values: Float32Array, dimensions: number, warmUp: Probe[]): Helper {
  const { run, end } = threadRunner({ threads: 1, jobsEach: BATCHES_AHEAD });
  const search = (probes: Probe[], k: number) => run(searchJob, { values, dimensions, probes, k });
  return { ready: search(warmUp, 1).catch(() => new Promise(() => {})), search, end };
}

/** They share the floats, and each makes its own smaller copies. */
function affordableHelpers({ count, dimensions }: Rows): number {
  const [shared, each] = [4 * count * dimensions, 3 * count * (dimensions + LANES) + 48 * MEGABYTE];
  return count * dimensions < 2 ** 32 ? Math.floor((MEMORY_SHARE * installedMemory() - shared) / each) : 0;
}

/** The helpers of one table. They outlast a call by a moment, since queries from a pipe come in many. */
class Crew {
  readonly #helpers: Helper[] = [];
  #values?: Float32Array;
  #work = 0;
  #calls = 0;
  #idle?: NodeJS.Timeout;

  constructor(private readonly rows: Rows) {}

  hire(probes: Probe[], most: number): Helper[] {
    const { count, dimensions } = this.rows;
    clearTimeout(this.#idle);
    this.#work += probes.length * count * dimensions;
    const wanted = Math.min(most, Math.floor(this.#work / WORK_A_HELPER), affordableHelpers(this.rows));
    while (this.#helpers.length < wanted) {
      this.#values ??= sharedCopy(this.rows);
      this.#helpers.push(startHelper(this.#values, dimensions, probes.slice(0, LANES)));
    }
    this.#calls++;
    return this.#helpers.slice(0, most);
  }

  release(): void {
    if (--this.#calls > 0) return;
    this.#idle = setTimeout(() => {
      for (const helper of this.#helpers.splice(0)) helper.end();
      [this.#values, this.#work] = [undefined, 0];
    }, IDLE_MILLISECONDS).unref();
  }
}

const crews = new WeakMap<Search, Crew>();

function crewFor(search: Search, probes: Probe[]): Crew | undefined {
  // A filter is a function, which cannot be sent to a thread.
  if (!search.scans || probes.length < LANES || probes.some(({ skips }) => skips)) return undefined;
  return crews.get(search) ?? crews.set(search, new Crew(search.scans)).get(search);
}

export const searchOnThreads =
  (threads = availableParallelism()): SearchRunner =>
  async (search, probes, k, advance) => {
    const found: Hit[][][] = [];
    const turns: Promise<void>[] = [];
    let next = 0;
    async function takeBatches(answer: (batch: Probe[]) => Promise<Hit[][]>): Promise<void> {
      try {
        while (next * LANES < probes.length) {
          const batch = next++;
          found[batch] = await answer(probes.slice(batch * LANES, (batch + 1) * LANES));
          advance(found[batch].length);
        }
      } catch (error) {
        next = Number.POSITIVE_INFINITY;
        throw error;
      }
    }
    const crew = threads > 1 ? crewFor(search, probes) : undefined;
    // Nothing waits for a helper that is still starting.
    for (const helper of crew?.hire(probes, threads - 1) ?? []) {
      helper.ready.then(() => {
        for (let ahead = 0; ahead < BATCHES_AHEAD; ahead++) {
          turns.push(takeBatches((batch) => helper.search(batch, k)));
          // A failure is raised below.
          turns.at(-1)?.catch(() => {});
        }
      });
    }
    try {
      await takeBatches((batch) => nextTurn().then(() => search(batch, k)));
      await Promise.all(turns);
      return found.flat();
    } finally {
      await Promise.allSettled(turns);
      crew?.release();
    }
  };
