import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Heap } from '../../src/kernels/heap.ts';
import { NetworkKernels } from '../../src/kernels/network.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { DenseLattice } from '../../src/taggers/decoding/dense-lattice.ts';

const range = (length) => Array.from({ length }, (_, index) => index);
const total = (values) => values.reduce((a, b) => a + b, 0);

function allPaths(tags, length) {
  return length === 0
    ? [[]]
    : allPaths(tags, length - 1).flatMap((path) => range(tags).map((tag) => [...path, tag]));
}

function randomLattice({ tags, length, seed, spread, hasTransitions = true }) {
  const random = randomStream(seed);
  const table = (rows, size) =>
    range(rows).map(() => range(tags).map(() => Math.fround(size * (2 * random() - 1))));
  const [scores, transitions] = [table(length, spread), table(tags + 1, hasTransitions ? 2 : 0)];
  const lattice = new DenseLattice(new NetworkKernels(new Heap()), tags, length, hasTransitions);
  lattice.scores.fill((token, tag) => scores[token][tag], length, tags);
  lattice.transitions.fill((from, to) => transitions[from][to], lattice.transitions.rows, tags);
  lattice.refresh();
  const step = (token, from, to) => scores[token][to] + transitions[from ?? tags][to];
  return { lattice, step, starts: Int32Array.of(0, length) };
}

function expectBruteForce(lattice, starts, step) {
  const paths = allPaths(lattice.tags, starts[1]);
  const weights = paths.map((path) =>
    Math.exp(total(path.map((tag, token) => step(token, path[token - 1], tag)))),
  );
  const best = paths[weights.indexOf(weights.reduce((a, b) => Math.max(a, b)))];
  const [{ tags, confidences }] = lattice.decode(starts, range(lattice.tags));
  expect(tags).toEqual(best);
  for (const [token, tag] of best.entries()) {
    const through = weights.filter((_, index) => paths[index][token] === tag);
    expect(confidences[token]).toBeCloseTo(total(through) / total(weights), 4);
  }
}

const cases = fc
  .record({
    tags: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 30, max: 70 })),
    length: fc.integer({ min: 1, max: 6 }),
    seed: fc.nat(),
    spread: fc.constantFrom(0.5, 3, 25),
  })
  .filter(({ tags, length }) => tags ** length <= 40_000);

test('Viterbi and the confidences match brute force', () =>
  fc.assert(
    fc.property(cases, fc.boolean(), (shape, hasTransitions) => {
      const { lattice, starts, step } = randomLattice({ ...shape, hasTransitions });
      expectBruteForce(lattice, starts, step);
    }),
  ));

test('with each step normalised, they match a brute-force Markov model', () =>
  fc.assert(
    fc.property(cases, (shape) => {
      const { lattice, starts, step } = randomLattice(shape);
      const normalisers = range(shape.length).map((token) =>
        range(shape.tags + 1).map((from) =>
          Math.log(total(range(shape.tags).map((to) => Math.exp(step(token, from, to))))),
        ),
      );
      lattice.normaliseEachStep(starts);
      expectBruteForce(
        lattice,
        starts,
        (token, from, to) => step(token, from, to) - normalisers[token][from ?? shape.tags],
      );
    }),
    { numRuns: 40 },
  ));

test('a long sentence neither overflows nor underflows', () => {
  const length = 1000;
  const lattice = new DenseLattice(new NetworkKernels(new Heap()), 30, length, true);
  lattice.refresh();
  const losses = new Float64Array(1);
  lattice.differentiate(Int32Array.of(0, length), new Int32Array(length), losses);
  expect(losses[0] / length).toBeCloseTo(Math.log(30), 4);
});
