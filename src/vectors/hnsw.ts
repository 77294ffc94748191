// Approximate search on hnswlib's graph. The graph is saved under the digest of the vectors that it was built
// from, so one that is stale is never found.
import { createHash } from 'node:crypto';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { HierarchicalNSW } from 'hnswlib-node';
import { bytesOf } from '../base/arrays.ts';
import { HalvecError, UsageError } from '../base/errors.ts';
import { type Control, startStage } from '../base/progress.ts';
import { writeAtomically } from '../io/atomic.ts';
import { readContainer, writeContainer } from '../io/container-file.ts';
import { inBatches } from './batches.ts';
import { type Breadths, graphSearch, tuneBreadths } from './hnsw-search.ts';
import { unitVector } from './rows.ts';
import { VectorTable } from './table.ts';

const DEFAULT_RECALL = 0.98;
const GRAPH = { links: 32, buildBreadth: 128, seed: 1 };
const TUNING_FORMAT = { kind: 'hnsw-tuning', version: 1 };
const OWN_FILE = /^[0-9a-f]{40}[.\d-]*\.(?:graph|tuning)$/;
const DIGEST_ROWS = 1024;

async function newGraph(dimensions: number): Promise<HierarchicalNSW> {
  try {
    const { default: hnswlib } = await import('hnswlib-node');
    return new hnswlib.HierarchicalNSW('ip', dimensions);
  } catch (cause) {
    const advice = 'Install it with a C++ compiler at hand, or search exactly.';
    throw new HalvecError(`--approximate needs the package hnswlib-node, which did not load. ${advice}`, {
      cause,
    });
  }
}

function digestOf(table: VectorTable): string {
  const hash = createHash('sha1').update(JSON.stringify([GRAPH, table.dimensions, table.paddingRows]));
  for (let start = 0; start < table.size; start += DIGEST_ROWS) {
    hash.update(bytesOf(table.readRows(start, Math.min(table.size, start + DIGEST_ROWS))));
  }
  return hash.digest('hex');
}

async function savedGraph(table: VectorTable, path: string): Promise<HierarchicalNSW | undefined> {
  const graph = await newGraph(table.dimensions);
  try {
    graph.readIndexSync(path);
    return graph.getCurrentCount() === table.size ? graph : undefined;
  } catch {
    // Missing or cut short: either way it is built again.
    return undefined;
  }
}

function buildGraph(table: VectorTable, path: string, control: Control): Promise<HierarchicalNSW> {
  return writeAtomically(path, async (temporaryPath) => {
    // hnswlib reports no failure to write, so the place is tried before the long build.
    await writeFile(temporaryPath, '');
    const graph = await newGraph(table.dimensions);
    graph.initIndex(table.size, GRAPH.links, GRAPH.buildBreadth, GRAPH.seed);
    const rows = Array.from({ length: table.size }, (_, row) => row);
    await inBatches(rows, startStage(control, 'indexing', 'words', table.size), (batch) => {
      for (const row of batch) graph.addPoint(Array.from(unitVector(table.vectorAt(row))), row);
      return [];
    });
    graph.writeIndexSync(temporaryPath);
    return graph;
  });
}

function savedBreadths(path: string): Breadths | undefined {
  try {
    return readContainer<Breadths, Breadths>(path, TUNING_FORMAT, ({ header }) => header.meta);
  } catch {
    return undefined;
  }
}

/** The same table, searched on a graph kept in `folder`, which is built and tuned if it is not there. */
export async function withGraph(
  table: VectorTable,
  folder: string,
  { recall = DEFAULT_RECALL, ...control }: Control & { recall?: number },
): Promise<VectorTable> {
  if (!(recall > 0 && recall < 1)) throw new UsageError(`--recall must lie between 0 and 1, not ${recall}.`);
  const digest = digestOf(table);
  const graphPath = join(folder, `${digest}.graph`);
  const graph = (await savedGraph(table, graphPath)) ?? (await buildGraph(table, graphPath, control));
  for (const name of await readdir(folder)) {
    if (OWN_FILE.test(name) && !name.startsWith(digest)) await rm(join(folder, name), { force: true });
  }
  const tuningPath = join(folder, `${digest}-${recall}.tuning`);
  let breadths = savedBreadths(tuningPath);
  if (!breadths) {
    breadths = await tuneBreadths(table, graph, recall, control);
    await writeContainer(tuningPath, TUNING_FORMAT, breadths, {});
  }
  return new VectorTable(table, graphSearch(table.rows, graph, breadths));
}
