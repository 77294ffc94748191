import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { withGraph } from '../../src/vectors/hnsw.ts';
import { hasHnswlib } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { randomTable } from './support.js';

// As on Windows: given a path with an accent, hnswlib writes nothing, and says nothing.
vi.mock('hnswlib-node', async (original) => {
  const { default: hnswlib } = await original();
  class HierarchicalNSW extends hnswlib.HierarchicalNSW {
    writeIndexSync(path) {
      if (/^[ -~]*$/.test(path)) super.writeIndexSync(path);
    }
  }
  return { default: { HierarchicalNSW } };
});

const scratch = scratchFolder();

test.skipIf(!hasHnswlib)('a graph is built under a path with accents', async () => {
  const [table, folder, home] = [randomTable(30, 4), scratch.path('João/słowa.hnsw'), process.cwd()];
  expect((await withGraph(table, folder, {})).neighbors('w0')).toEqual(table.neighbors('w0'));
  expect([readdirSync(folder).length, process.cwd()]).toEqual([2, home]);
});
