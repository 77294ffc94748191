/** Longer forms are rare, and would let a few of them fill the memory. */
const MAX_LENGTH = 32;

function hashOf(form: string, style: number): number {
  let hash = (style << 24) | form.length;
  for (let at = 0; at < form.length; at++) hash = Math.imul(hash ^ form.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

/**
 * Numbers forms, each in each style, in the order that they are met. It copies their characters, where a Map would keep alive the
 * whole text that a form was cut from, and it can forget the latest ones.
 */
export class FormCache {
  size = 0;
  /** Open addressing; a slot holds a form's number plus one. */
  readonly #slots: Int32Array;
  /** For each form, its slot and where its characters start. */
  readonly #homes: Int32Array;
  readonly #starts: Int32Array;
  readonly #styles: Uint8Array;
  readonly #characters: Uint16Array;

  constructor(capacity: number) {
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(capacity * 2)));
    this.#homes = new Int32Array(capacity);
    this.#starts = new Int32Array(capacity + 1);
    this.#styles = new Uint8Array(capacity);
    this.#characters = new Uint16Array(capacity * MAX_LENGTH);
  }

  /** A form that is new, or too long to remember, gets the number `size`, which then grows. */
  numberOf(form: string, style = 0): number {
    const slots = this.#slots;
    const starts = this.#starts;
    const mask = slots.length - 1;
    let slot = hashOf(form, style) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (this.#styles[slots[slot] - 1] === style && this.#matches(slots[slot] - 1, form))
        return slots[slot] - 1;
    }
    const number = this.size++;
    const length = form.length <= MAX_LENGTH ? form.length : 0;
    for (let at = 0; at < length; at++) this.#characters[starts[number] + at] = form.charCodeAt(at);
    starts[number + 1] = starts[number] + length;
    this.#homes[number] = slot;
    this.#styles[number] = style;
    if (length === form.length) slots[slot] = number + 1;
    return number;
  }

  /** Forgets all but the first `size` forms. Those never probed past a later one, so they are still found. */
  truncate(size: number): void {
    while (this.size > size) this.#slots[this.#homes[--this.size]] = 0;
  }

  #matches(number: number, form: string): boolean {
    const start = this.#starts[number];
    if (this.#starts[number + 1] - start !== form.length) return false;
    for (let at = 0; at < form.length; at++)
      if (this.#characters[start + at] !== form.charCodeAt(at)) return false;
    return true;
  }
}
