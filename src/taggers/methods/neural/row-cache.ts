const NONE = -1;
/** A row that is used often survives so many turns of the hand without a use. */
const MAX_CREDIT = 7;

/** Shares a few rows among many numbered forms, so that the frequent ones keep theirs: the CLOCK algorithm. */
export class RowCache {
  readonly #rowOfForm: Int32Array;
  readonly #formOfRow: Int32Array;
  readonly #credits: Uint8Array;
  /** For each row, the batch that used it last. */
  readonly #batches: Float64Array;
  #batch = 1;
  #hand = 0;
  #rows = 0;

  constructor(forms: number, rows: number) {
    this.#rowOfForm = new Int32Array(forms).fill(NONE);
    this.#formOfRow = new Int32Array(rows).fill(NONE);
    this.#credits = new Uint8Array(rows);
    this.#batches = new Float64Array(rows);
  }

  /** Only the first `rows` are given out, and none is taken from a form of the batch, so it may have no more forms. */
  startBatch(rows: number): void {
    this.#batch++;
    this.#rows = rows;
    this.#hand %= rows;
  }

  /** A form's row, or -1. */
  find(form: number): number {
    const row = this.#rowOfForm[form];
    if (row === NONE || this.#batches[row] === this.#batch) return row;
    this.#batches[row] = this.#batch;
    if (this.#credits[row] < MAX_CREDIT) this.#credits[row]++;
    return row;
  }

  /** Gives a row to a form that has none. */
  assign(form: number): number {
    const credits = this.#credits;
    let row = this.#hand;
    for (; credits[row] > 0 || this.#batches[row] === this.#batch; row = (row + 1) % this.#rows)
      if (credits[row] > 0) credits[row]--;
    this.#hand = (row + 1) % this.#rows;
    if (this.#formOfRow[row] !== NONE) this.#rowOfForm[this.#formOfRow[row]] = NONE;
    this.#formOfRow[row] = form;
    this.#rowOfForm[form] = row;
    this.#batches[row] = this.#batch;
    return row;
  }

  clear(): void {
    this.#rowOfForm.fill(NONE);
    this.#formOfRow.fill(NONE);
    this.#credits.fill(0);
  }
}
