/** Longer forms are rare, and would let a few of them fill the memory. */
const MAX_LENGTH = 32;
/** A slot's low bits hold a form's number plus one, and the rest are those of its hash. */
const NUMBER_MASK = 2 ** 16 - 1;

/**
 * Numbers forms in the order that they are met, each variant apart, such as a style or a tag. It copies their
 * characters, which takes a fraction of a Map's room, and keeps alive no text that a form was cut from.
 */
export class FormCache {
  size = 0;
  /** Open addressing. */
  readonly #slots: Int32Array;
  /** For each form, where its characters start, then its variant. */
  readonly #entries: Int32Array;
  readonly #characters: Uint16Array;

  constructor(capacity: number) {
    if (capacity > NUMBER_MASK) throw new RangeError(`cannot number ${capacity} forms`);
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(capacity * 1.25)));
    this.#entries = new Int32Array(2 * capacity + 1);
    this.#characters = new Uint16Array(capacity * MAX_LENGTH);
  }

  canHold(form: string): boolean {
    return form.length <= MAX_LENGTH;
  }

  /** A form that is new, or too long to hold, gets the number `size`, which then grows. It must be under `capacity`. */
  numberOf(form: string, variant = 0): number {
    const slots = this.#slots;
    const characters = this.#characters;
    // The form is copied to where it will stay if it is new, so that the string is read only once.
    const start = this.#entries[2 * this.size];
    if (!this.canHold(form)) return this.#add(start, variant);
    const { length } = form;
    let hash = (variant << 16) ^ length;
    for (let at = 0; at < length; at++) {
      const unit = form.charCodeAt(at);
      characters[start + at] = unit;
      hash = Math.imul(hash ^ unit, 0x01000193);
    }
    const mask = slots.length - 1;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if ((slots[slot] ^ hash) & ~NUMBER_MASK) continue;
      const number = (slots[slot] & NUMBER_MASK) - 1;
      if (this.#matches(number, start, length, variant)) return number;
    }
    slots[slot] = (hash & ~NUMBER_MASK) | (this.size + 1);
    return this.#add(start + length, variant);
  }

  clear(): void {
    this.#slots.fill(0);
    this.size = 0;
  }

  #add(end: number, variant: number): number {
    this.#entries[2 * this.size + 1] = variant;
    this.#entries[2 * this.size + 2] = end;
    return this.size++;
  }

  #matches(number: number, start: number, length: number, variant: number): boolean {
    const entries = this.#entries;
    const characters = this.#characters;
    const own = entries[2 * number];
    if (entries[2 * number + 2] - own !== length || entries[2 * number + 1] !== variant) return false;
    for (let at = 0; at < length; at++) if (characters[own + at] !== characters[start + at]) return false;
    return true;
  }
}
