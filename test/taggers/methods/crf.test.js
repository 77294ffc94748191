import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { randomStream } from '../../../src/kernels/random.ts';
import { SparseLinearModel } from '../../../src/kernels/sparse-linear.ts';
import { SparseLattice } from '../../../src/taggers/decoding/sparse-lattice.ts';
import { Field } from '../../../src/taggers/methods/crf/field.ts';
import { Labelling } from '../../../src/taggers/methods/crf/labelling.ts';
import { SecondOrder } from '../../../src/taggers/methods/crf/second-order.ts';
import { noisySheet } from './inflected-language.js';

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index);

/** Every path through a lattice, with its nodes, its edges and the exponential of its score. */
function pathsOf(
  { positions, firstNodes, firstEdges, sources, targets, nodeScores, edgeScores },
  extra = () => 0,
) {
  let paths = range(0, firstNodes[1]).map((node) => ({ nodes: [node], edges: [] }));
  for (let position = 1; position < positions; position++) {
    paths = paths.flatMap(({ nodes, edges }) =>
      range(firstEdges[position], firstEdges[position + 1])
        .filter((edge) => sources[edge] === nodes.at(-1))
        .map((edge) => ({ nodes: [...nodes, targets[edge]], edges: [...edges, edge] })),
    );
  }
  return paths.map(({ nodes, edges }) => {
    const score = total(nodes.map((node) => nodeScores[node])) + total(edges.map((edge) => edgeScores[edge]));
    return { nodes, edges, weight: Math.exp(score + extra(nodes)) };
  });
}

const weightOf = (paths) => total(paths.map(({ weight }) => weight));

function expectShares(lattice, paths) {
  for (const [part, shares] of [
    ['nodes', lattice.nodeShares],
    ['edges', lattice.edgeShares],
  ]) {
    for (const item of range(0, lattice[part])) {
      expect(shares[item]).toBeCloseTo(
        weightOf(paths.filter((path) => path[part].includes(item))) / weightOf(paths),
        9,
      );
    }
  }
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
      const paths = pathsOf(lattice);
      expect(lattice.normalise()).toBeCloseTo(Math.log(weightOf(paths)), 9);
      expectShares(lattice, paths);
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
    const paths = pathsOf(field.lattice);
    const isRight = (node, position) =>
      decided[0].ofTag[field.nodeTags[node]] === decided[0].ofTag[gold[first + position]];
    expect(paths.length).toBeGreaterThan(8);
    expect(loss).toBeCloseTo(
      -Math.log(weightOf(paths.filter(({ nodes }) => nodes.every(isRight))) / weightOf(paths)),
      9,
    );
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
    const paths = pathsOf(field.lattice, (nodes) =>
      total(range(3, nodes.length + 1).map((end) => tripleScore(nodes.slice(end - 3, end)))),
    );
    new SecondOrder(field).refine();
    expectShares(field.lattice, paths);
  });
});
