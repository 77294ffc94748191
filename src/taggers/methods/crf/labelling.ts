import { mix } from '../../../kernels/feature-hash.ts';
import type { Tier, Tiers } from '../../features/tiers.ts';

export interface Layers {
  /** The tiers that the field chooses values for; candidates that differ only in others are one node. */
  decided: Tier[];
  /** Each group of tiers makes a label, which is scored against the words around it. */
  observed: Tier[][];
  /** Each group makes a label, which is scored against the same label of the tokens before it. */
  chained: Tier[][];
}

/** The labels of each tag in one field, and the features of pairs and triples of tags. */
export class Labelling {
  readonly choices: Int32Array;
  /** No two layers share a number. */
  readonly observed: Int32Array[] = [];
  readonly labels: number = 0;
  /** How many features a pair has, and a triple. */
  readonly width: number;
  readonly #chained: Int32Array[];
  readonly #classes: Int32Array;
  readonly #agreeing: Int32Array[];

  constructor(
    tiers: Tiers,
    { decided, observed, chained }: Layers,
    readonly seed: number,
  ) {
    this.choices = tiers.labels(decided);
    for (const layer of observed) {
      const labels = tiers.labels(layer).map((label) => this.labels + label);
      this.observed.push(labels);
      this.labels = labels.reduce((most, label) => Math.max(most, label)) + 1;
    }
    this.#chained = chained.map((layer) => tiers.labels(layer));
    this.#classes = tiers.list[0].ofTag;
    this.#agreeing = tiers.agreeing.filter((tier) => decided.includes(tier)).map(({ ofTag }) => ofTag);
    this.width = chained.length + Math.min(1, this.#agreeing.length);
  }

  /** Writes `width` features from `at` on. */
  pair(features: number[], at: number, left: number, right: number): void {
    const chained = this.#chained;
    for (let layer = 0; layer < chained.length; layer++) {
      features[at + layer] = mix(this.seed + layer, chained[layer][left]) + chained[layer][right];
    }
    if (this.width === chained.length) return;
    const classes = this.#classes[left] * 0x10000 + this.#classes[right];
    features[at + chained.length] = mix(~this.seed, classes) + this.#agreement(left, right);
  }

  triple(features: number[], at: number, left: number, middle: number, right: number): void {
    const chained = this.#chained;
    for (let layer = 0; layer < chained.length; layer++) {
      const labels = chained[layer];
      features[at + layer] = mix(mix(this.seed + layer, labels[left]), labels[middle]) + labels[right];
    }
    if (this.width === chained.length) return;
    const classes = mix(
      mix(~this.seed, this.#classes[left]),
      this.#classes[middle] * 0x10000 + this.#classes[right],
    );
    features[at + chained.length] =
      classes + 8 * this.#agreement(left, right) + this.#agreement(middle, right);
  }

  /** A bit for each of case, number and gender. */
  #agreement(left: number, right: number): number {
    const agreeing = this.#agreeing;
    let bits = 0;
    for (let tier = 0; tier < agreeing.length; tier++) {
      if (agreeing[tier][left] === agreeing[tier][right]) bits |= 1 << tier;
    }
    return bits;
  }
}
