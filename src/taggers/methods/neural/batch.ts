import type { Block } from '../../../kernels/heap.ts';
import type { Indices } from '../../../kernels/network.ts';
import { randomStream } from '../../../kernels/random.ts';
import { LEFT, RIGHT } from '../../features/feature-set.ts';
import { listTokens } from '../../training/examples.ts';
import type { Workspace } from './layers/workspace.ts';
import type { EpochData, TrainingPlan } from './plan.ts';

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
  #rows = new Int32Array();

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

  fill({ tokens, formRows }: EpochData, sentences: readonly number[], step: number): void {
    const { slots, dropRates, settings, seed } = this.plan;
    const width = slots.length + 1;
    if (this.#rows.length * width < formRows.length) this.#rows = new Int32Array(formRows.length / width);
    const [places, formOfToken] = [this.places.view(), this.space.formOfToken.view()];
    const starts = listTokens(places, this.#starts.view(), tokens, sentences);
    const rows = this.#rows;
    const forms = [LEFT, RIGHT];
    for (let token = 0; token < starts[sentences.length]; token++) {
      const form = tokens.ids[places[token]];
      rows[form] ||= forms.push(form) - 1;
      formOfToken[token] = rows[form];
    }
    const random = randomStream(seed, step, 0);
    const { vectorDropout = 0 } = settings.schedule;
    const [slotRows, vectorRows] = [this.slotRows.map((own) => own.view()), this.vectorRows.view()];
    for (const [place, form] of forms.entries()) {
      // One draw a form serves all its slots: an unseen word is an unseen form too.
      const draw = random();
      let dropRate = 0;
      for (let slot = 0; slot < slots.length; slot++) {
        const row = formRows[form * width + slot];
        dropRate = row < 0 ? 0 : dropRates[row];
        slotRows[slot][place] = draw < dropRate ? slots[slot].dropRow : row;
      }
      vectorRows[place] = draw < vectorDropout * dropRate ? -1 : formRows[form * width + slots.length];
      rows[form] = 0;
    }
    this.#sizes.view().set([starts.length, forms.length]);
  }
}
