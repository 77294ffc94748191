// Approximate search on an HNSW graph. The graph is saved under the digest of the vectors that it was built
// from, so one that is stale is never found.

import { createHash } from 'node:crypto';
import { access, constants, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { bytesOf } from '../base/arrays.ts';
import { explainSystemError } from '../base/errors.ts';
import type { Control } from '../base/progress.ts';
import { makeFolder } from '../io/atomic.ts';
import type { ContainerFormat } from '../io/container.ts';
import { type ContainerFile, readContainer, writeContainer } from '../io/container-file.ts';
import { type Graph, graphWalk } from '../kernels/graph-walk.ts';
import { buildGraph, GRAPH_SETTINGS } from './hnsw-build.ts';
import { type Breadths, graphSearch, tuneBreadths } from './hnsw-search.ts';
import { paddingRowsOf, VectorTable } from './table.ts';

const DEFAULT_RECALL = 0.98;
const GRAPH_FORMAT = { kind: 'hnsw-links', version: 1 };
const TUNING_FORMAT = { kind: 'hnsw-tuning', version: 1 };
const OWN_FILE = /^[0-9a-f]{40}[.\d-]*\.(?:graph|tuning)(?:\.[\w-]+\.partial)?$/;
const DIGEST_ROWS = 1024;

function digestOf(table: VectorTable): string {
  const hash = createHash('sha1').update(
    JSON.stringify([GRAPH_FORMAT, GRAPH_SETTINGS, table.dimensions, paddingRowsOf(table)]),
  );
  for (let start = 0; start < table.size; start += DIGEST_ROWS) {
    hash.update(bytesOf(table.readRows(start, Math.min(table.size, start + DIGEST_ROWS))));
  }
  return hash.digest('hex');
}

/** Missing or damaged, it is made again. */
function saved<Meta, Result>(
  path: string,
  format: ContainerFormat,
  read: (file: ContainerFile<Meta>) => Result,
): Result | undefined {
  try {
    return readContainer(path, format, read);
  } catch {
    return undefined;
  }
}

const graphIn = (file: ContainerFile<unknown>): Graph => ({
  starts: file.array('starts', 'u32'),
  links: file.array('links', 'u32'),
});

async function makeGraph(table: VectorTable, path: string, control: Control): Promise<Graph> {
  try {
    await makeFolder(dirname(path));
    // The place is tried before the long build.
    await access(dirname(path), constants.W_OK);
    const graph = await buildGraph(table.rows, control);
    await writeContainer(path, GRAPH_FORMAT, {}, { ...graph });
    return graph;
  } catch (error) {
    throw explainSystemError(error, path);
  }
}

/** The same table, searched on a graph kept in `folder`, which is built and tuned if it is not there. */
export async function withGraph(
  table: VectorTable,
  folder: string,
  { recall = DEFAULT_RECALL, ...control }: Control & { recall?: number },
): Promise<VectorTable> {
  const digest = digestOf(table);
  const graphPath = join(folder, `${digest}.graph`);
  const graph = saved(graphPath, GRAPH_FORMAT, graphIn) ?? (await makeGraph(table, graphPath, control));
  const walk = graphWalk(table.rows, graph);
  for (const name of await readdir(folder)) {
    if (OWN_FILE.test(name) && !name.startsWith(digest)) await rm(join(folder, name), { force: true });
  }
  const tuningPath = join(folder, `${digest}-${recall}.tuning`);
  let breadths = saved<Breadths, Breadths>(tuningPath, TUNING_FORMAT, ({ header }) => header.meta);
  if (!breadths) {
    breadths = await tuneBreadths(table, walk, recall, control);
    await writeContainer(tuningPath, TUNING_FORMAT, breadths, {});
  }
  return new VectorTable(table, graphSearch(table.rows, walk, breadths));
}
