// How much a word's use changed, as far as vectors can tell. A word's profile is its cosines with some frequent
// words, so the two tables need no common axes.
import { pacer } from './batches.ts';
import { unitVector } from './rows.ts';
import type { VectorTable } from './table.ts';

const ANCHORS = 500;
const ANCHORS_AMONG = 2000;
/** Rarer words change more by chance, so a word is set against so many on each side of it in rank. */
const PEERS = 100;
/** Stands for the peers' change where they have none. */
const LEAST_CHANGE = 0.01;

/** Returns the function that gives a row's profile, centred and at unit length. */
function profiler(table: VectorTable, anchorRows: number[]): (row: number) => Float64Array {
  const anchors = anchorRows.map((row) => unitVector(table.vectorAt(row)));
  const cosines = new Float64Array(anchors.length);
  return (row) => {
    const vector = unitVector(table.vectorAt(row));
    let total = 0;
    for (let place = 0; place < anchors.length; place++) {
      const anchor = anchors[place];
      let dot = 0;
      for (let index = 0; index < vector.length; index++) dot += vector[index] * anchor[index];
      cosines[place] = dot;
      total += dot;
    }
    return unitVector(cosines.map((cosine) => cosine - total / anchors.length));
  };
}

export const medianOf = (values: Float64Array): number => values.toSorted()[values.length >> 1];

/**
 * For each of `rows`, one less the correlation of its two profiles, as a multiple of what is usual at its frequency.
 * The two tables have the same words in the same order, and `rows` go by falling frequency.
 */
export async function changesInVectors(
  before: VectorTable,
  after: VectorTable,
  rows: number[],
  signal?: AbortSignal,
): Promise<ArrayLike<number>> {
  const among = Math.min(before.size, ANCHORS_AMONG);
  const count = Math.min(among, ANCHORS);
  const anchors = Array.from({ length: count }, (_, place) => Math.floor((place * among) / count));
  const [earlier, later] = [before, after].map((table) => profiler(table, anchors));
  const changes = new Float64Array(rows.length);
  const pause = pacer();
  for (const [place, row] of rows.entries()) {
    const [was, is] = [earlier(row), later(row)];
    changes[place] = was.reduce((sum, value, at) => sum + (value - is[at]) ** 2, 0) / 2;
    await pause();
    signal?.throwIfAborted();
  }
  const usual = (place: number) => medianOf(changes.subarray(Math.max(0, place - PEERS), place + PEERS + 1));
  return changes.map((change, place) => change / Math.max(LEAST_CHANGE, usual(place)));
}
