import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readerOf } from '../../../src/base/named-arrays.ts';
import { codePlace, OverlapSearch } from '../../../src/kernels/overlap.ts';
import { randomStream } from '../../../src/kernels/random.ts';
import { indexInstances } from '../../../src/taggers/methods/memory/indexing.ts';
import { CODES, Instances } from '../../../src/taggers/methods/memory/instances.ts';
import { weighFeatures } from '../../../src/taggers/methods/memory/weighting.ts';

const draws = (length, limit, random) => Uint8Array.from({ length }, () => random() * limit);
const upTo = (max) => fc.integer({ min: 1, max });

test('the search finds what sorting all distances does', () => {
  fc.assert(
    fc.property(upTo(150), upTo(40), upTo(30), upTo(256), fc.nat(), (count, features, k, heaviest, seed) => {
      const random = randomStream(seed);
      const [first, skipped] = [32, 32 + (seed % (2 * count))];
      const codes = draws(192 * features, 3, random);
      const search = new OverlapSearch(codes, features, k);
      search.query.set(draws(features, 3, random));
      search.weights.set(draws(features, heaviest, random));
      const distanceOf = (instance) =>
        search.weights.reduce(
          (sum, weight, feature) =>
            sum + (codes[codePlace(instance, feature, features)] === search.query[feature] ? 0 : weight),
          0,
        );
      const plain = Array.from({ length: count }, (_, index) => [
        first + index,
        Math.min(255, distanceOf(first + index)),
      ])
        .filter(([instance]) => instance !== skipped)
        .sort((a, b) => a[1] - b[1]);
      const length = search.search(first, count, skipped);
      expect(Array.from({ length }, (_, rank) => [search.instance(rank), search.distance(rank)])).toEqual(
        plain.slice(0, k),
      );
    }),
  );
});

/** Instances of eight features, of which the first two decide the label. */
function remembered(count) {
  const rows = draws(count * 8, 5, randomStream(1));
  const labels = Uint16Array.from({ length: count }, (_, at) => Number(rows[at * 8] > rows[at * 8 + 1]));
  const arrays = indexInstances(rows, labels, 8);
  return {
    rows,
    labels,
    arrays,
    instances: new Instances(readerOf(arrays), 8, { neighbors: 24, reach: 12 }),
  };
}

test('the index leads every instance to the group that holds it', () => {
  const { rows, labels, instances } = remembered(15_000);
  const { search, groups } = instances;
  const weights = {
    shared: Array(8).fill(1),
    ofGroup: Array(8 * groups.length).fill(0),
    ofCode: Array(8 * CODES).fill(0),
  };
  expect(groups.length / 2).toBeGreaterThan(3);
  const lost = labels.filter((label, at) => {
    search.query.set(rows.subarray(8 * at, 8 * at + 8));
    instances.find(instances.group(), weights);
    return search.distance(0) > 0 || instances.labels[search.instance(0)] !== label;
  });
  expect(lost).toHaveLength(0);
});

test('the features that decide the label come to weigh most', async () => {
  const { arrays, instances } = remembered(2000);
  const { ofGroup } = await weighFeatures(instances, arrays.codes, randomStream(2), () => {});
  expect(Math.min(...ofGroup.subarray(0, 2))).toBeGreaterThan(Math.max(...ofGroup.subarray(2)) + 5);
});
