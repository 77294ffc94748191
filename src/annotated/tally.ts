/** Counts of strings. */
export class Tally {
  readonly #counts = new Map<string, number>();

  get size(): number {
    return this.#counts.size;
  }

  /** Returns the new count. */
  add(item: string, times = 1): number {
    const count = this.of(item) + times;
    this.#counts.set(item, count);
    return count;
  }

  of(item: string): number {
    return this.#counts.get(item) ?? 0;
  }

  /** The most frequent first; ties in order of appearance. */
  ranked(): [item: string, count: number][] {
    return [...this.#counts].sort(([, a], [, b]) => b - a);
  }

  /** The same with ties by spelling, for a list that is stored: in order of appearance, its words spell out a text. */
  rankedBySpelling(): [item: string, count: number][] {
    return [...this.#counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  }
}
