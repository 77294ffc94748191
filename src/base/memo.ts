/** More would save no time: a larger table misses the processor's cache as often as it spares work. */
const MAX_ENTRIES = 25_000;
const MAX_KEY_LENGTH = 40;

/** A copy that does not keep alive the whole text that it was sliced from. */
export const detached = (slice: string): string => ` ${slice}`.slice(1);

/** Remembers what a function gave for short pieces of text, within a bound. */
export class Memo<Value> {
  readonly #values = new Map<string, Value>();
  readonly #compute: (key: string) => Value;

  constructor(
    compute: (key: string) => Value,
    private readonly maxEntries = MAX_ENTRIES,
  ) {
    this.#compute = compute;
  }

  get(slice: string): Value {
    let value = this.#values.get(slice);
    if (value !== undefined) return value;
    const key = detached(slice);
    value = this.#compute(key);
    if (this.#values.size >= this.maxEntries) this.#values.clear();
    if (key.length <= MAX_KEY_LENGTH) this.#values.set(key, value);
    return value;
  }
}
