import type { Block } from '../../../kernels/heap.ts';
import type { Indices } from '../../../kernels/network.ts';
import { randomStream } from '../../../kernels/random.ts';
import { LEFT, RIGHT } from '../../features/feature-set.ts';
import { listTokens } from '../../training/examples.ts';
import type { Workspace } from './layers/workspace.ts';
import type { TrainingPlan } from './plan.ts';

/** The sentences of one step, in shared memory, with each distinct form listed once. */
export class Batch {
  /** Each token's place in the corpus. */
  readonly places: Indices;
  /** Each sentence's loss, at its first token. */
  readonly losses: Block<'f64'>;
  /** For each distinct form: its row of the table in each slot, and its row of the vectors. */
  readonly slotRows: Indices[];
  readonly vectorRows: Indices;
  readonly #starts: Indices;
  readonly #sizes: Indices;
  /** Each form's row in the batch being filled; 0 for the others. */
  readonly #rows: Int32Array;

  constructor(
    private readonly space: Workspace,
    private readonly plan: TrainingPlan,
  ) {
    const { heap } = space.kernels;
    this.places = space.indices();
    this.losses = heap.reserve('f64', space.capacity.token);
    this.slotRows = plan.slots.map(() => space.indices('form'));
    this.vectorRows = space.indices('form');
    this.#starts = heap.reserve('i32', space.capacity.token + 1);
    this.#sizes = heap.reserve('i32', 2);
    this.#rows = new Int32Array(plan.vectors.rows.length);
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
    const [places, formOfToken] = [this.places.view(), this.space.formOfToken.view()];
    const starts = listTokens(places, this.#starts.view(), tokens, sentences);
    this.#chooseVariants(starts, step);
    const rows = this.#rows;
    const forms = [LEFT, RIGHT];
    for (let token = 0; token < starts[sentences.length]; token++) {
      const form = tokens.ids[places[token]];
      rows[form] ||= forms.push(form) - 1;
      formOfToken[token] = rows[form];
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
    const { vectorDropout = 0 } = this.plan.settings.schedule;
    const { dropRates } = slots[slots.length - 1];
    this.vectorRows
      .view()
      .set(
        forms.map((form, place) =>
          draws[place] < vectorDropout * dropRates[form] ? -1 : vectors.rows[form],
        ),
      );
    for (const form of forms) rows[form] = 0;
    this.#sizes.view().set([starts.length, forms.length]);
  }

  /** Moves some sentences' places on to a retyped copy of the corpus. */
  #chooseVariants(starts: Int32Array, step: number): void {
    const { settings, tokens, seed } = this.plan;
    const { copies = 0, share = 0 } = settings.schedule.variants ?? {};
    const length = tokens.ids.length / (copies + 1);
    const places = this.places.view();
    const random = randomStream(seed, step, -1);
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      const shift = random() < share ? length * (1 + Math.floor(random() * copies)) : 0;
      for (let token = starts[sentence]; token < starts[sentence + 1]; token++) places[token] += shift;
    }
  }
}
