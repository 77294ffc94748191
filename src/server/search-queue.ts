import type { Query } from '../vectors/query.ts';
import type { Neighbor, SearchOptions, VectorTable } from '../vectors/table.ts';
import { nextTurn } from '../vectors/turns.ts';

export type Filters = Omit<SearchOptions, 'k'>;

interface Waiting {
  query: Query;
  k: number;
  filters: Filters;
  resolve(neighbors: Neighbor[]): void;
  reject(error: unknown): void;
}

/** A turn multiplies about this many numbers: some 20 ms, after which other requests are heard. */
const WORK_A_TURN = 2 ** 30;
/** Ranking one more neighbour takes about as long as multiplying this many. */
const WORK_A_NEIGHBOR = 2 ** 18;
/** A smaller batch would spend its time reading a large table from memory. */
const MIN_BATCH = 8;
const MAX_BATCH = 64;

/** Gathers the searches that arrive together into batches, which cost much less a query than lone ones. */
export class SearchQueue {
  /** Searches share a batch only with others of the same filters and of similar k, since all pay for the largest. */
  readonly #lanes = new Map<string, Waiting[]>();

  constructor(private readonly table: VectorTable) {
    // A table builds its indexes on first use. That is now, while nobody waits.
    table.neighbors(new Float32Array(table.dimensions).fill(1));
    table.nearSpellings('');
  }

  batchSize(k: number): number {
    const fitting = WORK_A_TURN / (this.table.size * this.table.dimensions + k * WORK_A_NEIGHBOR);
    return Math.min(MAX_BATCH, MIN_BATCH * Math.max(1, Math.round(fitting / MIN_BATCH)));
  }

  /** A faulty query throws here and now, so that it never fails the batch of others. */
  search(query: Query, k: number, filters: Filters = {}): Promise<Neighbor[]> {
    this.table.check(query);
    if (this.#lanes.size === 0) nextTurn().then(() => this.#turn());
    const key = `${Math.ceil(Math.log2(k))} ${filters.minCount} ${filters.skipVariants}`;
    const lane = this.#lanes.get(key) ?? [];
    this.#lanes.set(key, lane);
    return new Promise((resolve, reject) => lane.push({ query, k, filters, resolve, reject }));
  }

  #turn(): void {
    const [[key, lane]] = this.#lanes;
    const batch = lane.splice(0, this.batchSize(lane[0].k));
    // The lane goes to the back of the line.
    this.#lanes.delete(key);
    if (lane.length > 0) this.#lanes.set(key, lane);
    if (this.#lanes.size > 0) nextTurn().then(() => this.#turn());
    try {
      const queries = batch.map(({ query }) => query);
      const lists = this.table.neighborsOfEach(queries, {
        ...batch[0].filters,
        k: Math.max(...batch.map(({ k }) => k)),
      });
      for (const [index, { k, resolve }] of batch.entries()) resolve(lists[index].slice(0, k));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }
}
