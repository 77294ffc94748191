import type { Block, Heap } from '../../kernels/heap.ts';
import { Matrix } from '../../kernels/matrix.ts';
import type { Tagging } from '../tagger.ts';
import { emptyCandidates } from './candidates.ts';
import { CLUES, countOf, type Factors, PAIRINGS } from './factors.ts';
import { SparseLattice } from './sparse-lattice.ts';

/** Of a token's candidates, only the best few that are within this score of the first go on to the lattice. */
const MAX_NODES = 6;
const MAX_GAP = 9;
const MAX_PAIRS = MAX_NODES ** 2;

/** Scores only each token's candidate tags, from outputs for their attributes. */
export class FactoredLattice {
  /** In training, those of the whole epoch; in tagging, a set for each form that is remembered. */
  candidates = emptyCandidates(0, 0);
  /** In tagging, the set of each token of the batch at hand. */
  setOfToken: Int32Array = new Int32Array();
  readonly scores: Matrix;
  readonly probabilities: Matrix;
  readonly transitions: Matrix;
  /** For each token in training: how many pairs of tags end there, their tags, and their gradients. */
  readonly #pairCounts: Block<'i32'>;
  readonly #pairTags: Block<'i32'>;
  readonly #pairGradients: Block<'f32'>;
  readonly #lattice = new SparseLattice();
  /** Each node's place among the candidates. */
  readonly #nodes: number[] = [];
  readonly #best = { places: new Int32Array(MAX_NODES + 1), scores: new Float64Array(MAX_NODES + 1) };

  constructor(
    heap: Heap,
    private readonly factors: Factors,
    tokens: number,
  ) {
    this.scores = Matrix.reserve(heap, tokens, countOf(factors.outputs));
    this.probabilities = Matrix.reserve(heap, tokens, this.scores.columns);
    this.transitions = Matrix.reserve(heap, countOf(factors.labels), countOf(factors.labels));
    this.#pairCounts = heap.reserve('i32', tokens);
    this.#pairTags = heap.reserve('i32', tokens * MAX_PAIRS * 2);
    this.#pairGradients = heap.reserve('f32', tokens * MAX_PAIRS);
  }

  get outputs(): number {
    return this.scores.columns;
  }

  refresh(): void {}

  /** Each token's likeliest tag, over all paths. */
  decode(starts: Int32Array, names: readonly string[]): Tagging[] {
    const { nodeShares } = this.#lattice;
    return Array.from(starts.subarray(1), (end, sentence) => {
      this.#infer(starts[sentence], end, this.setOfToken, 0);
      const tagging: Tagging = { tags: [], confidences: [] };
      for (let position = 0; position < end - starts[sentence]; position++) {
        const best = this.#lattice.best(position);
        tagging.tags.push(names[this.#tagOf(best)]);
        tagging.confidences.push(Math.min(1, nodeShares[best]));
      }
      return tagging;
    });
  }

  /** `sets` names each token's candidates, of which the first is right; so are its first node and edge. */
  differentiate(starts: Int32Array, sets: Int32Array, losses: Float64Array): void {
    const { firstNodes, firstEdges, nodeScores, edgeScores, nodeShares, edgeShares, sources, targets } =
      this.#lattice;
    const { stride } = this.scores;
    const gradients = this.probabilities.cells
      .view()
      .fill(0, starts[0] * stride, starts[starts.length - 1] * stride);
    const [pairCounts, pairTags, pairGradients] = [
      this.#pairCounts.view(),
      this.#pairTags.view(),
      this.#pairGradients.view(),
    ];
    for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
      let loss = this.#infer(starts[sentence], starts[sentence + 1], sets, 1);
      for (let token = starts[sentence], position = 0; token < starts[sentence + 1]; token++, position++) {
        const node = firstNodes[position];
        const edge = firstEdges[position];
        loss -= nodeScores[node] + (position > 0 ? edgeScores[edge] : 0);
        for (let other = node; other < firstNodes[position + 1]; other++) {
          this.#spread(
            gradients,
            token * stride,
            this.#nodes[other],
            nodeShares[other] - Number(other === node),
          );
        }
        pairCounts[token] = firstEdges[position + 1] - edge;
        for (let other = edge, at = token * MAX_PAIRS; other < firstEdges[position + 1]; other++, at++) {
          pairTags[2 * at] = this.#tagOf(sources[other]);
          pairTags[2 * at + 1] = this.#tagOf(targets[other]);
          pairGradients[at] = edgeShares[other] - Number(other === edge);
        }
      }
      losses[starts[sentence]] += loss;
    }
  }

  transitionGradient(target: Matrix, starts: Int32Array): void {
    const gradients = target.cells.view().fill(0);
    const [pairCounts, pairTags, pairGradients] = [
      this.#pairCounts.view(),
      this.#pairTags.view(),
      this.#pairGradients.view(),
    ];
    for (let token = 0; token < starts[starts.length - 1]; token++) {
      for (let at = token * MAX_PAIRS; at < token * MAX_PAIRS + pairCounts[token]; at++) {
        for (let pairing = 0; pairing < PAIRINGS; pairing++) {
          gradients[this.#cellOf(pairTags[2 * at], pairTags[2 * at + 1], pairing)] += pairGradients[at];
        }
      }
    }
  }

  #tagOf(node: number): number {
    return this.candidates.tags[this.#nodes[node]];
  }

  #cellOf(from: number, to: number, pairing: number): number {
    const { labels } = this.factors;
    return labels[from * PAIRINGS + pairing] * this.transitions.stride + labels[to * PAIRINGS + pairing];
  }

  /** Builds one sentence's lattice, and returns the logarithm of its normaliser. */
  #infer(start: number, end: number, sets: Int32Array, pinned: number): number {
    const lattice = this.#lattice;
    const outputs = this.scores.cells.view();
    const transitions = this.transitions.cells.view();
    lattice.clear();
    for (let token = start, earlier = 0; token < end; token++) {
      const first = lattice.nodes;
      this.#addNodes(outputs, token * this.scores.stride, sets[token], pinned);
      for (let target = first; target < lattice.nodes; target++) {
        for (let source = earlier; source < first; source++) {
          let score = 0;
          for (let pairing = 0; pairing < PAIRINGS; pairing++) {
            score += transitions[this.#cellOf(this.#tagOf(source), this.#tagOf(target), pairing)];
          }
          lattice.addEdge(source, target, score);
        }
      }
      lattice.endPosition();
      earlier = first;
    }
    return lattice.normalise();
  }

  /** Adds the first `pinned` candidates of a set, then the best of the others. */
  #addNodes(outputs: Float32Array, row: number, set: number, pinned: number): void {
    const { starts } = this.candidates;
    const { places, scores } = this.#best;
    let count = 0;
    let top = -Infinity;
    for (let place = starts[set]; place < starts[set + 1]; place++) {
      const score = this.#score(outputs, row, place);
      if (score < top - MAX_GAP) continue;
      top = Math.max(top, score);
      let rank = count;
      for (; rank > pinned && scores[rank - 1] < score; rank--) {
        scores[rank] = scores[rank - 1];
        places[rank] = places[rank - 1];
      }
      scores[rank] = score;
      places[rank] = place;
      count = Math.min(MAX_NODES, count + 1);
    }
    for (let rank = 0; rank < count && !(rank >= pinned && scores[rank] < top - MAX_GAP); rank++) {
      this.#nodes[this.#lattice.addNode(scores[rank])] = places[rank];
    }
  }

  #score(values: Float32Array, row: number, place: number): number {
    const { starts, outputs } = this.factors;
    const { tags, clues } = this.candidates;
    let score = 0;
    for (let clue = 0; clue < CLUES; clue++) score += values[row + clue] * clues[place * CLUES + clue];
    for (let at = starts[tags[place]]; at < starts[tags[place] + 1]; at++) score += values[row + outputs[at]];
    return score;
  }

  /** The derivative of `#score`. */
  #spread(gradients: Float32Array, row: number, place: number, gradient: number): void {
    const { starts, outputs } = this.factors;
    const { tags, clues } = this.candidates;
    for (let clue = 0; clue < CLUES; clue++) gradients[row + clue] += gradient * clues[place * CLUES + clue];
    for (let at = starts[tags[place]]; at < starts[tags[place] + 1]; at++)
      gradients[row + outputs[at]] += gradient;
  }
}
