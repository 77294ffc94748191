import { SparseLattice } from '../../decoding/sparse-lattice.ts';
import { type Field, MIN_GRADIENT, type Step } from './field.ts';

/** A node goes on to the second order if the first gives it this share, up to so many at one position. */
const MIN_SHARE = 0.004;
const MAX_NODES = 6;

/**
 * Scores triples of tags too, over the nodes that a field found likely (after Müller, Schmid and Schütze,
 * 2013). A node here is an edge of the field.
 */
export class SecondOrder {
  readonly #lattice = new SparseLattice();
  readonly #edges: number[] = [];
  readonly #triples: number[] = [];
  readonly #goldEdges: number[] = [];
  readonly #kept: number[] = [];
  readonly #firstKept: number[] = [0];

  constructor(private readonly field: Field) {}

  /**
   * Follows the field's `infer`, and puts its own shares in place of the field's. In training it learns the
   * triples' weights, and leaves the mean of both, so that the field stays good at pruning.
   */
  refine(step?: Step): void {
    const lattice = this.#lattice;
    const lower = this.field.lattice;
    this.#prune(step);
    this.#build(step);
    lattice.normalise();
    const own = step ? 0.7 : 1;
    for (let node = 0; node < lower.nodes; node++) lower.nodeShares[node] *= 1 - own;
    for (let edge = 0; edge < lower.edges; edge++) lower.edgeShares[edge] *= 1 - own;
    for (let node = 0; node < lattice.nodes; node++) {
      const edge = this.#edges[node];
      const share = own * lattice.nodeShares[node];
      lower.edgeShares[edge] += share;
      lower.nodeShares[lower.targets[edge]] += share;
      if (node < lattice.firstNodes[1]) lower.nodeShares[lower.sources[edge]] += share;
    }
    if (!step) return;
    const { edgeShares } = lattice;
    const { weights, labelling } = this.field;
    const { width } = labelling;
    for (let position = 1; position < lattice.positions; position++)
      edgeShares[this.#goldEdges[position]] -= 1;
    for (let edge = 0; edge < lattice.edges; edge++) {
      if (Math.abs(edgeShares[edge]) > MIN_GRADIENT)
        weights.descend(this.#triples, edge * width, (edge + 1) * width, 0, edgeShares[edge], step.rate);
    }
  }

  #prune(step?: Step): void {
    const { firstNodes, nodeShares, positions } = this.field.lattice;
    let count = 0;
    for (let position = 0; position < positions; position++) {
      const start = firstNodes[position];
      const end = firstNodes[position + 1];
      const sure = step ? this.field.goldNodes[position] : this.field.lattice.best(position);
      for (let node = start; node < end; node++) {
        let ahead = nodeShares[node] < MIN_SHARE ? MAX_NODES : 0;
        for (let other = start; other < end && ahead < MAX_NODES; other++)
          if (nodeShares[other] > nodeShares[node]) ahead++;
        if (ahead < MAX_NODES || node === sure) this.#kept[count++] = node;
      }
      this.#firstKept[position + 1] = count;
    }
  }

  #build(step?: Step): void {
    const { field } = this;
    const { lattice: lower, nodeTags, goldNodes, labelling, weights } = field;
    const lattice = this.#lattice;
    const kept = this.#kept;
    const firsts = this.#firstKept;
    lattice.clear();
    for (let position = 1; position < lower.positions; position++) {
      const lefts = position > 1 ? firsts[position - 1] - firsts[position - 2] : 0;
      for (let index = firsts[position]; index < firsts[position + 1]; index++) {
        const right = kept[index];
        for (let place = 0; place < firsts[position] - firsts[position - 1]; place++) {
          const middle = kept[firsts[position - 1] + place];
          const pair = field.edgeBetween(position, middle, right);
          const opening = position === 1 ? lower.nodeScores[middle] : 0;
          const node = lattice.addNode(opening + lower.edgeScores[pair] + lower.nodeScores[right]);
          this.#edges[node] = pair;
          for (let earlier = 0; earlier < lefts; earlier++) {
            const left = kept[firsts[position - 2] + earlier];
            const at = lattice.edges * labelling.width;
            labelling.triple(this.#triples, at, nodeTags[left], nodeTags[middle], nodeTags[right]);
            const source = lattice.firstNodes[position - 2] + place * lefts + earlier;
            const edge = lattice.addEdge(
              source,
              node,
              weights.sum(this.#triples, at, at + labelling.width, 0),
            );
            if (
              step &&
              right === goldNodes[position] &&
              middle === goldNodes[position - 1] &&
              left === goldNodes[position - 2]
            ) {
              this.#goldEdges[position - 1] = edge;
            }
          }
        }
      }
      lattice.endPosition();
    }
  }
}
