// hnswlib builds the graph. Only the links of its lowest layer are kept, since a search needs no more.

import { statSync } from 'node:fs';
import { open, rm, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { HierarchicalNSW } from 'hnswlib-node';
import { fileError, HalvecError } from '../base/errors.ts';
import { type Control, startStage } from '../base/progress.ts';
import { type Graph, graphWalk } from '../kernels/graph-walk.ts';
import { inBatches } from './batches.ts';
import { type Rows, unitVector } from './rows.ts';

export const GRAPH_SETTINGS = { links: 32, buildBreadth: 128, seed: 1, nearest: 12, refiningBreadth: 40 };

/** hnswlib's file: a header, then for each row its number of links, room for twice `links`, its floats and label. */
const HEADER_BYTES = 96;
const MOST_LINKS = 2 * GRAPH_SETTINGS.links;
const LABEL_WORDS = 2;
const WORDS_AT_ONCE = 2 ** 20;

async function newIndex(dimensions: number): Promise<HierarchicalNSW> {
  try {
    const { default: hnswlib } = await import('hnswlib-node');
    return new hnswlib.HierarchicalNSW('ip', dimensions);
  } catch (cause) {
    const advice = 'Install it with a C++ compiler at hand, or search exactly.';
    throw new HalvecError(`\`approximate\` needs the package hnswlib-node, which did not load. ${advice}`, {
      cause,
    });
  }
}

async function forEachRow(
  rows: Rows,
  advance: (rows: number) => void,
  visit: (row: number, direction: Float64Array) => void,
): Promise<void> {
  const all = Array.from({ length: rows.count }, (_, row) => row);
  await inBatches(all, advance, (batch) =>
    batch.map((row) => visit(row, unitVector(rows.read(row, row + 1)))),
  );
}

async function readLinks(path: string, { count, dimensions }: Rows): Promise<Graph> {
  const width = 1 + MOST_LINKS + dimensions + LABEL_WORDS;
  const blockRows = Math.ceil(WORDS_AT_ONCE / width);
  const block = new Uint32Array(blockRows * width);
  const [starts, links] = [new Uint32Array(count + 1), new Uint32Array(count * MOST_LINKS)];
  const file = await open(path);
  try {
    for (let row = 0; row < count; row++) {
      const at = (row % blockRows) * width;
      if (at === 0) await file.read(block.fill(0), 0, block.byteLength, HEADER_BYTES + 4 * row * width);
      // The label shows that the row is there, and lies where it is looked for.
      if (block[at + width - LABEL_WORDS] !== row) {
        throw fileError(path, 'hnswlib did not write its graph whole. Check that the disk has room.');
      }
      links.set(block.subarray(at + 1, at + 1 + block[at]), starts[row]);
      starts[row + 1] = starts[row] + block[at];
    }
  } finally {
    await file.close();
  }
  return { starts, links: links.subarray(0, starts[count]) };
}

/**
 * HNSW drops the links to a row's nearest neighbours where others lead there too. With them back, a word's search
 * can be half as broad.
 */
async function withNearestLinks(rows: Rows, graph: Graph, control: Control): Promise<Graph> {
  const { nearest, refiningBreadth } = GRAPH_SETTINGS;
  const walk = graphWalk(rows, graph);
  const starts = new Uint32Array(rows.count + 1);
  const links = new Uint32Array(graph.links.length + nearest * rows.count);
  await forEachRow(rows, startStage(control, 'linking', 'words', rows.count), (row, direction) => {
    const own = graph.links.subarray(graph.starts[row], graph.starts[row + 1]);
    const found = walk(direction, [row], refiningBreadth, nearest);
    const added = found.filter((other) => other !== row && !own.includes(other));
    links.set(own, starts[row]);
    links.set(added, starts[row] + own.length);
    starts[row + 1] = starts[row] + own.length + added.length;
  });
  return { starts, links: links.subarray(0, starts[rows.count]) };
}

/** On Windows, hnswlib finds no folder with an accent in its path. It can still write in the current one. */
function writeIndex(index: HierarchicalNSW, path: string): void {
  index.writeIndexSync(path);
  if (statSync(path).size > 0) return;
  const home = process.cwd();
  process.chdir(dirname(path));
  try {
    index.writeIndexSync(basename(path));
  } finally {
    process.chdir(home);
  }
}

/** The binding shows its links only in the file that it writes, which goes to `scratchPath` for a moment. */
async function hnswGraph(rows: Rows, scratchPath: string, control: Control): Promise<Graph> {
  const index = await newIndex(rows.dimensions);
  // hnswlib reports no failure to write, so the place is tried before the long build.
  await writeFile(scratchPath, '');
  try {
    index.initIndex(rows.count, GRAPH_SETTINGS.links, GRAPH_SETTINGS.buildBreadth, GRAPH_SETTINGS.seed);
    // The binding takes plain arrays only, and Array.from is slow to make them.
    const point = new Array<number>(rows.dimensions).fill(0);
    await forEachRow(rows, startStage(control, 'indexing', 'words', rows.count), (row, direction) => {
      for (let at = 0; at < direction.length; at++) point[at] = direction[at];
      index.addPoint(point, row);
    });
    writeIndex(index, scratchPath);
    return await readLinks(scratchPath, rows);
  } finally {
    await rm(scratchPath, { force: true });
  }
}

export async function buildGraph(rows: Rows, scratchPath: string, control: Control): Promise<Graph> {
  return withNearestLinks(rows, await hnswGraph(rows, scratchPath, control), control);
}
