// Only HNSW's lowest layer is built, since a search needs no more.

import { type Control, startStage } from '../base/progress.ts';
import { type Graph, graphBuilder } from '../kernels/graph-walk.ts';
import { scramble } from '../kernels/random.ts';
import { inBatches } from './batches.ts';
import type { Rows } from './rows.ts';

export const GRAPH_SETTINGS = { links: 40, nearest: 12, breadth: 68 };

export async function buildGraph(rows: Rows, control: Control): Promise<Graph> {
  const builder = graphBuilder(rows, GRAPH_SETTINGS);
  // The first rows are the seeds of every walk, so they must not all be frequent words.
  const order = Array.from({ length: rows.count }, (_, row) => row).sort((a, b) => scramble(a) - scramble(b));
  await inBatches(order, startStage(control, 'indexing', 'words', rows.count), (batch) =>
    batch.map(builder.add),
  );
  return builder.graph();
}
