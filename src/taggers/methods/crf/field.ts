import { mix } from '../../../kernels/feature-hash.ts';
import type { SparseLinearModel } from '../../../kernels/sparse-linear.ts';
import { SparseLattice } from '../../decoding/sparse-lattice.ts';
import type { Template } from '../../features/table/columns.ts';
import { doubtOf, type TokenTable } from '../../features/table/token-table.ts';
import type { Labelling } from './labelling.ts';

/** A smaller gradient is not worth the trips to memory. */
export const MIN_GRADIENT = 0.004;

/** How a field learns from a stretch of rows. */
export interface Step {
  /** The right tag of each row. */
  gold: Int32Array;
  rate: number;
  /** Whether to hide a template at one token. */
  drops: () => boolean;
}

/** A first-order conditional random field over the candidates of a stretch of rows. */
export class Field {
  readonly lattice = new SparseLattice();
  /** The likeliest candidate of each node. */
  readonly nodeTags: number[] = [];
  /** In training: the right node at each position. */
  readonly goldNodes: number[] = [];
  readonly #templates: Int32Array[];
  readonly #frequencies: Int32Array;
  readonly #features: number[] = [];
  readonly #firstFeatures: number[] = [0];
  readonly #priors: number[] = [];
  readonly #pairs: number[] = [];
  readonly #masses: number[] = [];
  /** By choice, its node; by label, its score or gradient at the position at hand. */
  readonly #nodeOf: Int32Array;
  readonly #ofLabel: Float64Array;

  constructor(
    private readonly table: TokenTable,
    readonly labelling: Labelling,
    templates: readonly Template[],
    readonly weights: SparseLinearModel,
  ) {
    this.#templates = templates.map((template) => table.distances(template));
    this.#frequencies = table.column('frequency');
    this.#nodeOf = new Int32Array(labelling.choices.length).fill(-1);
    this.#ofLabel = new Float64Array(labelling.labels).fill(NaN);
  }

  /** Scores the rows from `first` to `last`. In training, returns the loss. */
  infer(first: number, last: number, step?: Step): number {
    const { lattice, labelling, nodeTags, goldNodes } = this;
    const { firstNodes, firstEdges, nodeScores, edgeScores } = lattice;
    lattice.clear();
    for (let row = first, position = 0; row <= last; row++, position++) {
      const start = lattice.nodes;
      this.#addNodes(row, position, step);
      this.#observe(row, position, step);
      for (let node = start; position > 0 && node < lattice.nodes; node++) {
        for (let source = firstNodes[position - 1]; source < start; source++) {
          const at = lattice.edges * labelling.width;
          labelling.pair(this.#pairs, at, nodeTags[source], nodeTags[node]);
          lattice.addEdge(source, node, this.weights.sum(this.#pairs, at, at + labelling.width, 0));
        }
      }
      lattice.endPosition();
    }
    let loss = lattice.normalise();
    for (let position = 0; step && position < lattice.positions; position++) {
      loss -= nodeScores[goldNodes[position]];
      if (firstEdges[position + 1] > 0)
        loss -= edgeScores[this.edgeBetween(position, goldNodes[position - 1], goldNodes[position])];
    }
    return loss;
  }

  /** The edge into a node of `position`. */
  edgeBetween(position: number, source: number, target: number): number {
    const { firstNodes, firstEdges } = this.lattice;
    const sources = firstNodes[position] - firstNodes[position - 1];
    return (
      firstEdges[position] + (target - firstNodes[position]) * sources + source - firstNodes[position - 1]
    );
  }

  /** Moves the weights so that the right path gains on the lattice's shares, which it uses up. */
  learn({ rate }: Step): void {
    const { lattice, weights, goldNodes, nodeTags } = this;
    const { firstNodes, nodeShares, edgeShares } = lattice;
    const { observed, width } = this.labelling;
    const gradients = this.#ofLabel;
    for (let position = 0; position < lattice.positions; position++) {
      if (position > 0)
        edgeShares[this.edgeBetween(position, goldNodes[position - 1], goldNodes[position])] -= 1;
      const start = firstNodes[position];
      const end = firstNodes[position + 1];
      if (end - start === 1) continue;
      nodeShares[goldNodes[position]] -= 1;
      for (let node = start; node < end; node++) {
        if (Math.abs(nodeShares[node]) > MIN_GRADIENT)
          weights.descend(this.#priors, node, node + 1, 0, nodeShares[node], rate);
      }
      for (const labels of observed) {
        for (let node = start; node < end; node++) {
          const label = labels[nodeTags[node]];
          gradients[label] = (gradients[label] || 0) + nodeShares[node];
        }
        for (let node = start; node < end; node++) {
          const label = labels[nodeTags[node]];
          if (Math.abs(gradients[label]) > MIN_GRADIENT) {
            const features = this.#firstFeatures;
            weights.descend(
              this.#features,
              features[position],
              features[position + 1],
              label,
              gradients[label],
              rate,
            );
          }
          gradients[label] = NaN;
        }
      }
    }
    for (let edge = 0; edge < lattice.edges; edge++) {
      if (Math.abs(edgeShares[edge]) > MIN_GRADIENT)
        weights.descend(this.#pairs, edge * width, (edge + 1) * width, 0, edgeShares[edge], rate);
    }
  }

  /** Each node starts with a weight for how likely the word alone makes it. */
  #addNodes(row: number, position: number, step?: Step): void {
    const { lattice, nodeTags } = this;
    const { tags, shares, firsts, counts } = this.table;
    const { choices, seed } = this.labelling;
    const nodeOf = this.#nodeOf;
    const masses = this.#masses;
    const start = lattice.nodes;
    let total = 0;
    for (let at = firsts[row], end = at + counts[row]; at < end; at++) {
      const choice = choices[tags[at]];
      if (nodeOf[choice] < 0) {
        nodeOf[choice] = lattice.addNode(0);
        nodeTags[nodeOf[choice]] = tags[at];
        masses[nodeOf[choice]] = 0;
      }
      masses[nodeOf[choice]] += shares[at];
      total += shares[at];
    }
    if (step) this.goldNodes[position] = nodeOf[choices[step.gold[row]]];
    const feature = mix(seed - 1, this.#frequencies[row]);
    for (let node = start; node < lattice.nodes; node++) {
      const share = masses[node] / total;
      nodeOf[choices[nodeTags[node]]] = -1;
      this.#priors[node] =
        feature + (share > 0.5 ? -doubtOf(1 - share) : doubtOf(Math.sqrt(share)) + doubtOf(share));
      lattice.nodeScores[node] = this.weights.sum(this.#priors, node, node + 1, 0);
    }
  }

  /** Adds to each node its labels' weights for what the templates find. */
  #observe(row: number, position: number, step?: Step): void {
    const { lattice, nodeTags, table } = this;
    const features = this.#features;
    const templates = this.#templates;
    const scores = this.#ofLabel;
    const start = lattice.firstNodes[position];
    const from = this.#firstFeatures[position];
    let to = from;
    for (let template = 0; lattice.nodes - start > 1 && template < templates.length; template++) {
      if (!step?.drops())
        features[to++] = table.hash(this.labelling.seed ^ ((template + 1) << 20), templates[template], row);
    }
    this.#firstFeatures[position + 1] = to;
    if (to === from) return;
    for (const labels of this.labelling.observed) {
      for (let node = start; node < lattice.nodes; node++) {
        const label = labels[nodeTags[node]];
        if (Number.isNaN(scores[label])) scores[label] = this.weights.sum(features, from, to, label);
        lattice.nodeScores[node] += scores[label];
      }
      for (let node = start; node < lattice.nodes; node++) scores[labels[nodeTags[node]]] = NaN;
    }
  }
}
