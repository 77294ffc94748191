export interface Hit {
  row: number;
  similarity: number;
}

/** Positive when `a` ranks after `b`. Of two equally similar rows the earlier ranks first. */
const order = (a: Hit, b: Hit): number => b.similarity - a.similarity || a.row - b.row;

/** The best `size` hits so far, in a heap with the worst of them on top. */
export class Ranking {
  /** The similarity that a hit must reach to enter. */
  floor = Number.NEGATIVE_INFINITY;
  readonly #heap: Hit[] = [];

  constructor(private readonly size: number) {}

  add(row: number, similarity: number): void {
    if (!(similarity >= this.floor)) return;
    const heap = this.#heap;
    const hit = { row, similarity };
    if (heap.length < this.size) {
      if (heap.push(hit) < this.size) return;
      // A list sorted worst first is a heap.
      heap.sort((a, b) => order(b, a));
    } else if (order(hit, heap[0]) < 0) {
      let at = 0;
      for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
        if (child + 1 < heap.length && order(heap[child + 1], heap[child]) > 0) child++;
        if (order(heap[child], hit) < 0) break;
        heap[at] = heap[child];
      }
      heap[at] = hit;
    }
    this.floor = heap[0].similarity;
  }

  best(): Hit[] {
    return this.#heap.toSorted(order);
  }
}
