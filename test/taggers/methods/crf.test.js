import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { randomStream } from '../../../src/kernels/random.ts';
import { SparseLinearModel } from '../../../src/kernels/sparse-linear.ts';
import { SparseLattice } from '../../../src/taggers/decoding/sparse-lattice.ts';
import { Field } from '../../../src/taggers/methods/crf/field.ts';
import { Labelling } from '../../../src/taggers/methods/crf/labelling.ts';
import { SecondOrder } from '../../../src/taggers/methods/crf/second-order.ts';
import { noisySheet } from './inflected-language.js';

const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index);

/**
 * Walks every path through a lattice, and sums the exponentials of their scores: in all, and for each node and edge.
 * `extra` is given the start of a path, and adds to the score of its last step.
 */
function sumOverPaths(lattice, extra = () => 0) {
  const { positions, firstNodes, firstEdges, sources, targets, nodeScores, edgeScores } = lattice;
  const sums = {
    paths: 0,
    weight: 0,
    nodes: Array(lattice.nodes).fill(0),
    edges: Array(lattice.edges).fill(0),
  };
  const path = [];
  /** The weight of the paths that go on through `node`. */
  function walk(node, before) {
    const position = path.push(node);
    const score = before + nodeScores[node] + extra(path);
    let weight = 0;
    if (position === positions) {
      sums.paths++;
      weight = Math.exp(score);
    } else {
      for (let edge = firstEdges[position]; edge < firstEdges[position + 1]; edge++) {
        if (sources[edge] !== node) continue;
        const further = walk(targets[edge], score + edgeScores[edge]);
        sums.edges[edge] += further;
        weight += further;
      }
    }
    path.pop();
    sums.nodes[node] += weight;
    return weight;
  }
  for (const node of range(0, firstNodes[1])) sums.weight += walk(node, 0);
  return sums;
}

function expectShares({ nodeShares, edgeShares }, { nodes, edges, weight }) {
  for (const [node, own] of nodes.entries()) expect(nodeShares[node]).toBeCloseTo(own / weight, 9);
  for (const [edge, own] of edges.entries()) expect(edgeShares[edge]).toBeCloseTo(own / weight, 9);
}

test('a lattice gives what a sum over all its paths does', () => {
  const lattice = new SparseLattice();
  const widths = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(widths, fc.nat(), (widths, seed) => {
      const random = randomStream(seed);
      lattice.clear();
      let earlier = [];
      for (const width of widths) {
        const nodes = range(0, width).map(() => lattice.addNode(20 * random() - 10));
        for (const node of nodes) {
          for (const source of earlier)
            if (source === earlier[0] || random() < 0.7) lattice.addEdge(source, node, 8 * random() - 4);
        }
        lattice.endPosition();
        earlier = nodes;
      }
      const sums = sumOverPaths(lattice);
      expect(lattice.normalise()).toBeCloseTo(Math.log(sums.weight), 9);
      expectShares(lattice, sums);
    }),
  );
});

describe('a field over the case of a sentence', () => {
  const { table, gold } = noisySheet(60, Infinity);
  const { tiers } = table;
  const [first, last] = [1, table.column('tag').indexOf(tiers.edge, 3) + 1];
  const decided = [tiers.roles.case];
  const labelling = new Labelling(tiers, { decided, observed: [decided, decided], chained: [decided] }, 7);
  const step = { gold, rate: 1e6, drops: () => false };

  /** With such sums of squares, AdaGrad's step is the gradient itself. */
  function makeField() {
    const random = randomStream(3);
    const values = Float64Array.from({ length: 2048 }, () => 0.2 * (random() - 0.5));
    return new Field(
      table,
      labelling,
      ['key', 'suffix2-1 shape'],
      new SparseLinearModel(values, new Float64Array(2048).fill(1e12)),
    );
  }

  test("has the right path's negative log-likelihood as its loss", () => {
    const field = makeField();
    const loss = field.infer(first, last, step);
    const all = sumOverPaths(field.lattice);
    const isRight = (node, position) =>
      decided[0].ofTag[field.nodeTags[node]] === decided[0].ofTag[gold[first + position]];
    const right = sumOverPaths(field.lattice, (path) =>
      isRight(path.at(-1), path.length - 1) ? 0 : -Infinity,
    );
    expect(all.paths).toBeGreaterThan(8);
    expect(loss).toBeCloseTo(-Math.log(right.weight / all.weight), 9);
  });

  test('steps along the gradient that finite differences give', () => {
    const field = makeField();
    const { values } = field.weights;
    const before = values.slice();
    const slopes = before.map((value, at) => {
      const [above, below] = [1e-5, -1e-5, 0].map((change) => {
        values[at] = value + change;
        return field.infer(first, last, step);
      });
      return (above - below) / 2e-5;
    });
    field.learn(step);
    expect(slopes.filter((slope) => Math.abs(slope) > 0.1).length).toBeGreaterThan(20);
    for (const [at, slope] of slopes.entries()) expect(before[at] - values[at]).toBeCloseTo(slope, 2);
  });

  test('in the second order, gives what a sum over all paths with their triples does', () => {
    const field = makeField();
    field.infer(first, last);
    const tripleScore = (nodes) => {
      const features = [];
      labelling.triple(features, 0, ...nodes.map((node) => field.nodeTags[node]));
      return field.weights.sum(features, 0, labelling.width, 0);
    };
    const { nodes } = field.lattice;
    const known = new Map();
    const sums = sumOverPaths(field.lattice, (path) => {
      if (path.length < 3) return 0;
      const key = (path.at(-3) * nodes + path.at(-2)) * nodes + path.at(-1);
      if (!known.has(key)) known.set(key, tripleScore(path.slice(-3)));
      return known.get(key);
    });
    new SecondOrder(field).refine();
    expectShares(field.lattice, sums);
  });
});
