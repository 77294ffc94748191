import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphWalk } from '../../src/kernels/graph-walk.ts';
import { buildGraph, GRAPH_SETTINGS } from '../../src/vectors/hnsw-build.ts';
import { graphSearch } from '../../src/vectors/hnsw-search.ts';
import { cosine, unitVector } from '../../src/vectors/rows.ts';
import { VectorTable } from '../../src/vectors/table.ts';
import { randomTable } from './support.js';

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

test('a built graph joins each row to its nearest, and to no row twice', async () => {
  const table = randomTable(1000, 7);
  const { starts, links } = await buildGraph(table.rows, {});
  for (const [row, word] of [...table.words].entries()) {
    const own = [...links.subarray(starts[row], starts[row + 1])];
    expect(own).toContain(table.indexOf(table.neighbors(word)[0].word));
    expect(new Set([row, ...own]).size).toBe(own.length + 1);
  }
});

test('a row that all others are near keeps to its room for links', async () => {
  const table = randomTable(600, 200);
  for (let row = 0; row < table.size; row++) table.vectorAt(row)[0] = row === 0 ? 1000 : 8;
  const { starts, links } = await buildGraph(table.rows, {});
  const linksOf = (row) => links.subarray(starts[row], starts[row + 1]);
  expect(links.filter((row) => row === 0).length).toBeGreaterThan(300);
  expect(Math.max(...Array.from(table.words, (_, row) => linksOf(row).length))).toBeLessThan(
    2 * GRAPH_SETTINGS.links,
  );
});

test('a word that no link leaves is answered exactly', () => {
  const table = randomTable(300, 5);
  const search = graphSearch(table.rows, graphWalk(table.rows, ring(300, 0)), { word: 16, other: 16 });
  expect(new VectorTable(table, search).neighbors('w3')).toEqual(table.neighbors('w3'));
});
