const WIDTH = 4;
const FIRST_SLOTS = 16;

const mix = (hash: number, id: number): number => Math.imul((hash ^ (hash >>> 15)) + id, 0x9e3779b1);

/** Numbers sequences of four ids in order of first appearance, and counts them. */
export class SequenceTable {
  size = 0;
  ids = new Uint32Array(WIDTH * FIRST_SLOTS);
  counts = new Float64Array(FIRST_SLOTS);
  /** Open addressing, in the first `#mask + 1` slots. A slot holds an entry plus one. */
  #slots = new Uint32Array(FIRST_SLOTS);
  #mask = FIRST_SLOTS - 1;

  /** Takes no longer for the table having once been large. */
  clear(): void {
    this.size = 0;
    this.#resize(FIRST_SLOTS);
  }

  add(a: number, b: number, c: number, d: number): void {
    const slot = this.#slotOf(a, b, c, d);
    if (this.#slots[slot] > 0) {
      this.counts[this.#slots[slot] - 1]++;
      return;
    }
    const at = WIDTH * this.size;
    this.ids[at] = a;
    this.ids[at + 1] = b;
    this.ids[at + 2] = c;
    this.ids[at + 3] = d;
    this.counts[this.size] = 1;
    this.#slots[slot] = ++this.size;
    if (2 * this.size > this.#mask) this.#resize(4 * (this.#mask + 1));
  }

  /** The entry of a sequence, or -1. */
  find(a: number, b: number, c: number, d: number): number {
    return this.#slots[this.#slotOf(a, b, c, d)] - 1;
  }

  #slotOf(a: number, b: number, c: number, d: number): number {
    const { ids } = this;
    const hash = mix(mix(mix(mix(0, a), b), c), d);
    for (let slot = (hash ^ (hash >>> 16)) & this.#mask; ; slot = (slot + 1) & this.#mask) {
      const at = WIDTH * (this.#slots[slot] - 1);
      if (at < 0 || (ids[at + 1] === b && ids[at + 2] === c && ids[at + 3] === d && ids[at] === a))
        return slot;
    }
  }

  #resize(slots: number): void {
    if (slots > this.#slots.length) {
      const { ids, counts } = this;
      this.#slots = new Uint32Array(slots);
      this.ids = new Uint32Array((WIDTH * slots) / 2);
      this.counts = new Float64Array(slots / 2);
      this.ids.set(ids.subarray(0, WIDTH * this.size));
      this.counts.set(counts.subarray(0, this.size));
    }
    const { ids } = this;
    this.#mask = slots - 1;
    this.#slots.fill(0, 0, slots);
    for (let at = 0; at < WIDTH * this.size; at += WIDTH)
      this.#slots[this.#slotOf(ids[at], ids[at + 1], ids[at + 2], ids[at + 3])] = at / WIDTH + 1;
  }
}
