import { type ArrayReader, type Arrays, under } from '../base/named-arrays.ts';
import { readWords, storeWords, type WordList } from '../vectors/word-list.ts';

/** How often each of some numbers was seen. */
export type Counts = Map<number, number>;

export function totalOf(counts: Counts): number {
  let total = 0;
  for (const count of counts.values()) total += count;
  return total;
}

export class CountTableBuilder {
  readonly rows = new Map<string, Counts>();

  add(key: string, item: number, count = 1): void {
    const row = this.rows.get(key);
    if (row) row.set(item, (row.get(item) ?? 0) + count);
    else this.rows.set(key, new Map<number, number>().set(item, count));
  }

  /** Adds the counts of a stored table, whose items may have had other numbers. */
  addAll(table: CountTable, renumber = (item: number): number => item): this {
    for (let row = 0; row < table.size; row++) {
      const key = table.keyAt(row);
      const cells = table.get(key);
      for (let at = 0; at < cells.length; at += 2) this.add(key, renumber(cells[at]), cells[at + 1]);
    }
    return this;
  }

  /** Sorted, since the order in which keys and items came would spell out a corpus's first sentences. */
  store(name: string, keeps: (counts: Counts, key: string) => boolean = () => true): Arrays {
    const keys: string[] = [];
    const starts = [0];
    const cells: number[] = [];
    for (const key of [...this.rows.keys()].sort()) {
      const counts = this.rows.get(key) as Counts;
      if (!keeps(counts, key)) continue;
      keys.push(key);
      for (const [item, count] of [...counts].sort(([a], [b]) => a - b)) cells.push(item, count);
      starts.push(cells.length);
    }
    return under(name, {
      ...storeWords('keys', keys),
      starts: Uint32Array.from(starts),
      cells: Uint32Array.from(cells),
    });
  }
}

const NOTHING = new Uint32Array();

/** Counts by a text key, used where they are stored. */
export class CountTable {
  readonly #keys: WordList;
  readonly #starts: Uint32Array;
  readonly #cells: Uint32Array;

  constructor(name: string, read: ArrayReader) {
    this.#keys = readWords(`${name}/keys`, read);
    this.#starts = read(`${name}/starts`, 'u32');
    this.#cells = read(`${name}/cells`, 'u32');
  }

  get size(): number {
    return this.#keys.length;
  }

  keyAt(row: number): string {
    return this.#keys.at(row);
  }

  /** Items and their counts by turns; empty for an unknown key. */
  get(key: string): Uint32Array {
    const row = this.#keys.indexOf(key);
    return row < 0 ? NOTHING : this.#cells.subarray(this.#starts[row], this.#starts[row + 1]);
  }
}

/** The sum of the counts in a row of a `CountTable`. */
export function rowTotal(cells: Uint32Array): number {
  let total = 0;
  for (let at = 1; at < cells.length; at += 2) total += cells[at];
  return total;
}
