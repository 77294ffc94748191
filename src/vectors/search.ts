import { CosineScan } from '../kernels/cosine.ts';
import type { Sieve } from '../kernels/sieve.ts';
import { type Hit, Ranking } from './ranking.ts';
import { cosine, type Rows } from './rows.ts';

export interface Probe {
  /** Of unit length. */
  direction: Float64Array;
  /** Rows that must not be returned. */
  excluded: number[];
  /** Tells any other such rows. */
  skips?(row: number): boolean;
  /** The row whose direction this is, if there is one. */
  row?: number;
}

/** Finds for each probe the `k` rows of highest cosine, best first. */
export interface Search {
  (probes: Probe[], k: number): Hit[][];
  /** The rows of an exact search, which any thread can repeat from them. */
  scans?: Rows;
}

/** Does a long search in parts, between which other work gets its turn. */
export type SearchRunner = (
  search: Search,
  probes: Probe[],
  k: number,
  advance: (probes: number) => void,
) => Promise<Hit[][]>;

const BATCH = 256;
const MAX_PENDING = 4096;

/** Gathers the rows that a scan cannot rule out, and ranks them by their cosine in double precision. */
class Shortlist implements Sieve {
  readonly direction: Float64Array;
  readonly depth: number;
  readonly #probe: Probe;
  readonly #lowerBounds: Ranking;
  readonly #exact: Ranking;
  /** Rows, each followed by the most that its cosine can be. */
  #pending: number[] = [];

  constructor(
    private readonly rows: Rows,
    probe: Probe,
    k: number,
  ) {
    this.direction = probe.direction;
    this.depth = probe.skips ? Number.POSITIVE_INFINITY : k + probe.excluded.length;
    this.#probe = probe;
    this.#lowerBounds = new Ranking(k);
    this.#exact = new Ranking(k);
  }

  get floor(): number {
    return Math.max(this.#lowerBounds.floor, this.#exact.floor);
  }

  offer(row: number, estimate: number, error: number): void {
    if (this.#probe.excluded.includes(row) || this.#probe.skips?.(row)) return;
    this.#lowerBounds.add(row, estimate - error);
    if (this.#pending.push(row, estimate + error) >= 2 * MAX_PENDING) this.#rescore();
  }

  best(): Hit[] {
    this.#rescore();
    return this.#exact.best();
  }

  #rescore(): void {
    for (let at = 0; at < this.#pending.length; at += 2) {
      if (this.#pending[at + 1] < this.floor) continue;
      const row = this.#pending[at];
      this.#exact.add(row, cosine(this.direction, this.rows.read(row, row + 1)));
    }
    this.#pending = [];
  }
}

export function exactSearch(rows: Rows): Search {
  let scan: CosineScan | undefined;
  const search: Search = (probes, k) => {
    scan ??= new CosineScan(rows);
    const hits: Hit[][] = [];
    for (let start = 0; start < probes.length; start += BATCH) {
      const shortlists = probes.slice(start, start + BATCH).map((probe) => new Shortlist(rows, probe, k));
      scan.scan(shortlists);
      for (const shortlist of shortlists) hits.push(shortlist.best());
    }
    return hits;
  };
  search.scans = rows;
  return search;
}
