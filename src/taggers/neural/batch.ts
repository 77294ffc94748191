import type { Heap } from '../../kernels/heap.ts';
import type { Indices } from '../../kernels/network.ts';
import { randomStream } from '../../kernels/random.ts';
import { EDGES, LEFT, RIGHT } from '../features.ts';
import { copySentences } from '../training/examples.ts';
import type { Plan } from './plan.ts';

/** The sentences of one step, in shared memory, with each distinct form listed once. */
export class Batch {
  readonly gold: Indices;
  /** For each distinct form: its row of the table in each slot, and its row of the vectors. */
  readonly slotRows: Indices[];
  readonly vectorRows: Indices;
  readonly #starts: Indices;
  readonly #sizes: Indices;
  /** Each form's place in the batch being filled; 0 for the others. */
  readonly #places: Int32Array;

  constructor(
    heap: Heap,
    private readonly plan: Plan,
    /** Receives each token's place among the distinct forms. */
    private readonly ids: Indices,
  ) {
    this.gold = heap.reserve('i32', ids.length);
    this.slotRows = plan.slots.map(() => heap.reserve('i32', ids.length + EDGES));
    this.vectorRows = heap.reserve('i32', ids.length + EDGES);
    this.#starts = heap.reserve('i32', ids.length + 1);
    this.#sizes = heap.reserve('i32', 2);
    this.#places = new Int32Array(plan.vectors.rows.length);
  }

  get starts(): Int32Array {
    return this.#starts.view().subarray(0, this.#sizes.view()[0]);
  }

  get tokens(): number {
    return this.starts.at(-1) as number;
  }

  get forms(): number {
    return this.#sizes.view()[1];
  }

  fill(sentences: readonly number[], step: number): void {
    const { slots, vectors, tokens, seed } = this.plan;
    const ids = this.ids.view();
    const starts = copySentences(
      { ids, gold: this.gold.view(), starts: this.#starts.view() },
      tokens,
      sentences,
    );
    const places = this.#places;
    const forms = [LEFT, RIGHT];
    for (let token = 0; token < starts[sentences.length]; token++) {
      places[ids[token]] ||= forms.push(ids[token]) - 1;
      ids[token] = places[ids[token]];
    }
    // One draw a form serves all its slots: an unseen word is an unseen form too.
    const random = randomStream(seed, step, 0);
    const draws = forms.map(random);
    for (const [slot, { rows, dropRates, dropRow }] of slots.entries()) {
      const target = this.slotRows[slot].view();
      for (let place = 0; place < forms.length; place++) {
        const form = forms[place];
        target[place] = draws[place] < dropRates[form] ? dropRow : rows[form];
      }
    }
    this.vectorRows.view().set(forms.map((form) => vectors.rows[form]));
    for (const form of forms) places[form] = 0;
    this.#sizes.view().set([starts.length, forms.length]);
  }
}
