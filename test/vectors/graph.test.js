import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphWalk } from '../../src/kernels/graph-walk.ts';
import { buildGraph } from '../../src/vectors/hnsw-build.ts';
import { graphSearch } from '../../src/vectors/hnsw-search.ts';
import { cosine, unitVector } from '../../src/vectors/rows.ts';
import { VectorTable } from '../../src/vectors/table.ts';
import { hasHnswlib } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { randomTable } from './support.js';

const scratch = scratchFolder();

/** Each row is linked to the `reach` rows after it, around a ring. */
const ring = (size, reach) => ({
  starts: Uint32Array.from({ length: size + 1 }, (_, row) => row * reach),
  links: Uint32Array.from(
    { length: size * reach },
    (_, at) => (Math.floor(at / reach) + 1 + (at % reach)) % size,
  ),
});

test('a walk with room for all rows ranks them as their cosines do, to within 8 bits', () => {
  const sizes = [fc.integer({ min: 1, max: 60 }), fc.integer({ min: 2, max: 70 }), fc.nat()];
  const property = fc.property(...sizes, (size, dimensions, seed) => {
    const table = randomTable(size, dimensions, seed);
    const direction = unitVector(table.vectorAt(0));
    const found = graphWalk(table.rows, ring(size, 3))(direction, [size - 1], size, size);
    const cosines = found.map((row) => cosine(direction, table.vectorAt(row)));
    expect(new Set(found).size).toBe(size);
    expect(cosines).toEqual(cosines.toSorted((a, b) => b - a).map((value) => expect.closeTo(value, 1.5)));
  });
  fc.assert(property, { numRuns: 40 });
});

test('a walk gives the same rows after hundreds of others', () => {
  const table = randomTable(500, 9);
  const walk = graphWalk(table.rows, ring(500, 5));
  const from = (row) => walk(unitVector(table.vectorAt(row)), [row], 8, 8);
  const all = () => Array.from({ length: 300 }, (_, row) => from(row));
  expect(all()).toEqual(all());
});

test.skipIf(!hasHnswlib)("the links read from hnswlib's file join each row to its nearest", async () => {
  const table = randomTable(200, 7);
  const { starts, links } = await buildGraph(table.rows, scratch.path(), {});
  const isLinked = (word, row) =>
    links.subarray(starts[row], starts[row + 1]).includes(table.indexOf(table.neighbors(word)[0].word));
  expect([...table.words].every(isLinked)).toBe(true);
});

test('a word that no link leaves is answered exactly', () => {
  const table = randomTable(300, 5);
  const search = graphSearch(table.rows, graphWalk(table.rows, ring(300, 0)), { word: 16, other: 16 });
  expect(new VectorTable(table, search).neighbors('w3')).toEqual(table.neighbors('w3'));
});
