// What a network is shown in each epoch, and asked about it.

import { randomStream } from '../../../kernels/random.ts';
import { CandidateSets } from '../../decoding/candidates.ts';
import { EDGES, type FeatureKind } from '../../features/feature-set.ts';
import {
  concatenated,
  type Examples,
  examplesOf,
  sharedIntegers,
  type Tokens,
} from '../../training/examples.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import { drawTokens, FormInventory } from './draw.ts';
import type { NeuralSettings } from './method.ts';
import type { EpochData, Target } from './plan.ts';
import { EmbeddingTable, type Survey } from './table.ts';
import { createVarier, type Vary } from './variants.ts';

const VARIANT_KEY = -3;
/** Beside a shard of raw text, a small corpus is repeated until it is this share of it. */
const MIN_CORPUS_SHARE = 0.1;
/** A form of raw text gives its features rows if one shard has it so often. */
const MIN_RAW_COUNT = 3;

/** A target with its answers for the tokens of a corpus. */
export interface Task extends Target {
  answersOf(examples: Examples): Int32Array;
}

/** The forms that have been drawn so far, and what has been worked out for them. */
interface Stock {
  inventory: FormInventory;
  formRows: Int32Array;
  sets: CandidateSets;
}

export class Curriculum {
  readonly table: EmbeddingTable;
  readonly targets: Target[];
  readonly tokensPerEpoch: number;
  readonly #vary: Vary;
  readonly #repeats: number;
  #stock?: Stock;

  /** Without `tags`, the raw text alone is learned from. */
  constructor(
    private readonly setup: TrainingSetup,
    private readonly settings: NeuralSettings,
    private readonly tags: Target | undefined,
    private readonly tasks: Task[],
  ) {
    const { examples, rawText, rehearsal } = setup;
    const [own, raw] = [examples.tokens.ids.length, rawText ? rawText.tokens / rawText.shards : 0];
    this.#repeats = tags ? Math.max(1, Math.round((MIN_CORPUS_SHARE * raw) / own)) : 0;
    this.tokensPerEpoch = Math.round(this.#repeats * own + raw + (rehearsal?.tokens ?? 0));
    this.targets = [...(tags ? [tags] : []), ...tasks.map(({ answersOf: _, ...target }) => target)];
    this.#vary = createVarier(setup, settings);
    this.table = new EmbeddingTable(setup, settings, this.#survey());
  }

  epoch(number: number): EpochData {
    const { examples, rawText, rehearsal } = this.setup;
    const sources: Examples[] = new Array(this.#repeats).fill(examples);
    if (rawText) sources.push(rawText.read(number % rawText.shards));
    if (rehearsal) sources.push(examplesOf(rehearsal.sentencesOf(number), examples.tags));
    // Raw text would go on adding forms.
    if (rawText) this.#stock = undefined;
    this.#stock ??= {
      inventory: new FormInventory(),
      formRows: Int32Array.from(this.table.rowsOfEdges()),
      sets: new CandidateSets(examples.tags.length),
    };
    const stock = this.#stock;
    const { forms } = stock.inventory;
    const known = forms.length;
    const tokens = this.#draw(sources, stock.inventory, this.settings.schedule.variants ?? 0, number);
    stock.formRows = concatenated([stock.formRows, this.table.rowsOf(forms.slice(known))]);
    const answers = this.tasks.map(({ answersOf }) => concatenated(sources.map(answersOf)));
    if (!this.tags) return { tokens, formRows: stock.formRows, answers };
    if (!this.settings.factored)
      return { tokens, formRows: stock.formRows, answers: [tokens.gold, ...answers] };

    // A token of the corpus gets the candidates that it would have had if it were new.
    const firstRaw = this.#repeats * examples.tokens.ids.length;
    const sets = sharedIntegers(tokens.ids.length);
    for (let token = 0; token < sets.length; token++) {
      const [form, gold, isRaw] = [tokens.ids[token] - EDGES, tokens.gold[token], token >= firstRaw];
      sets[token] = stock.sets.numberOf(2 * form + Number(isRaw), gold, () =>
        this.table.describer.analyse(forms[form], isRaw ? undefined : gold),
      );
    }
    return { tokens, formRows: stock.formRows, answers: [sets, ...answers], candidates: stock.sets.list() };
  }

  #draw(sources: Examples[], inventory: FormInventory, share: number, key: number): Tokens {
    const random = randomStream(this.setup.seed, VARIANT_KEY, key);
    return drawTokens(sources, {
      inventory,
      isStyled: this.settings.styled ?? false,
      vary: this.#vary,
      share,
      random,
    });
  }

  /** The corpus, a shard of any raw text, and a variant of each sentence of the corpus. */
  #survey(): Survey {
    const { examples, rawText } = this.setup;
    const { variants = 0 } = this.settings.schedule;
    const sample = rawText?.read(0);
    const inventory = new FormInventory();
    const written = this.#draw([examples], inventory, 0, -1);
    const ofCorpus = inventory.forms.length;
    const raw = this.#draw(sample ? [sample] : [], inventory, 0, -1);
    const ofText = inventory.forms.length;
    const varied = this.#draw(variants > 0 ? [examples] : [], inventory, 1, -1);
    const counts = new Float64Array(inventory.forms.length);
    for (const id of written.ids) counts[id - EDGES] += 1 - variants;
    for (const id of raw.ids) counts[id - EDGES]++;
    for (const id of varied.ids) counts[id - EDGES] += variants;
    const admits = (form: number, kind: FeatureKind): boolean =>
      form < ofCorpus || (form < ofText ? counts[form] >= MIN_RAW_COUNT : kind !== 'form');
    return { forms: inventory.forms, counts, admits, sample };
  }
}
