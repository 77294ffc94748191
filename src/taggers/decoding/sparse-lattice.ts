/**
 * A lattice in which each position has nodes of its own, and listed edges join neighbouring positions. A
 * path's score is the sum over its nodes and edges. Tagsets too large for a `DenseLattice` fit in this.
 */
export class SparseLattice {
  positions = 0;
  nodes = 0;
  edges = 0;
  /** Where each position's nodes, and the edges into them, start; the last position's end follows. */
  readonly firstNodes: number[] = [0];
  readonly firstEdges: number[] = [0];
  readonly nodeScores: number[] = [];
  readonly edgeScores: number[] = [];
  readonly sources: number[] = [];
  readonly targets: number[] = [];
  /** Once normalised: the share of the paths through each node and edge. */
  readonly nodeShares: number[] = [];
  readonly edgeShares: number[] = [];
  readonly #factors: number[] = [];
  readonly #after: number[] = [];
  readonly #scales: number[] = [];

  clear(): void {
    this.positions = this.nodes = this.edges = 0;
  }

  addNode(score: number): number {
    this.nodeScores[this.nodes] = score;
    return this.nodes++;
  }

  addEdge(source: number, target: number, score: number): number {
    this.sources[this.edges] = source;
    this.targets[this.edges] = target;
    this.edgeScores[this.edges] = score;
    return this.edges++;
  }

  endPosition(): void {
    this.firstNodes[++this.positions] = this.nodes;
    this.firstEdges[this.positions] = this.edges;
  }

  /** Once normalised: the likeliest node of a position, over all paths. */
  best(position: number): number {
    const { firstNodes, nodeShares } = this;
    let best = firstNodes[position];
    for (let node = best + 1; node < firstNodes[position + 1]; node++)
      if (nodeShares[node] > nodeShares[best]) best = node;
    return best;
  }

  /** The forward-backward algorithm. Returns the logarithm of the sum of the paths' exponentials. */
  normalise(): number {
    const { firstNodes, firstEdges, nodeScores, edgeScores, sources, targets, positions } = this;
    const { nodeShares: before, edgeShares } = this;
    const factors = this.#factors;
    const after = this.#after;
    const scales = this.#scales;
    let logSum = 0;
    for (let position = 0; position < positions; position++) {
      const start = firstNodes[position];
      const end = firstNodes[position + 1];
      let top = -Infinity;
      for (let node = start; node < end; node++) if (nodeScores[node] > top) top = nodeScores[node];
      for (let node = start; node < end; node++) {
        before[node] = position === 0 ? Math.exp(nodeScores[node] - top) : 0;
        after[node] = position === positions - 1 ? 1 : 0;
      }
      for (let edge = firstEdges[position]; edge < firstEdges[position + 1]; edge++) {
        const factor = Math.exp(edgeScores[edge] + nodeScores[targets[edge]] - top);
        factors[edge] = edgeShares[edge] = factor;
        before[targets[edge]] += before[sources[edge]] * factor;
      }
      let sum = 0;
      for (let node = start; node < end; node++) sum += before[node];
      for (let node = start; node < end; node++) before[node] /= sum;
      scales[position] = 1 / sum;
      logSum += top + Math.log(sum);
    }
    for (let position = positions - 1; position > 0; position--) {
      for (let edge = firstEdges[position]; edge < firstEdges[position + 1]; edge++) {
        const onward = factors[edge] * after[targets[edge]] * scales[position];
        after[sources[edge]] += onward;
        edgeShares[edge] = before[sources[edge]] * onward;
      }
    }
    for (let node = 0; node < this.nodes; node++) before[node] *= after[node];
    return logSum;
  }
}
