import type { HierarchicalNSW } from 'hnswlib-node';
import { type Control, startStage } from '../base/progress.ts';
import { randomStream } from '../kernels/random.ts';
import { inBatches } from './batches.ts';
import type { Hit } from './ranking.ts';
import { type Rows, unitVector } from './rows.ts';
import { exactSearch, type Probe, type Search } from './search.ts';
import type { VectorTable } from './table.ts';

/** Recall is stated for this many neighbours. */
const TUNED_K = 10;
const SAMPLES = { word: 2000, other: 500 };
/** How far a cosine in single precision may fall short of the true one. */
const ROUNDING = 1e-6;
const FIRST_BREADTH = 16;
const BREADTH_STEP = 1.15;
/** Past this share of the rows, walking the graph is slower than scanning them all. */
const MAX_SHARE = 1 / 500;
const MIN_USEFUL_BREADTH = 200;

const isTooBroad = (breadth: number, { count }: Rows): boolean =>
  breadth >= count || breadth > Math.max(MIN_USEFUL_BREADTH, count * MAX_SHARE);

/**
 * hnswlib's `ef`: how many candidates a search for ten neighbours keeps. A word is a node of the graph, already
 * linked to its neighbours, so it needs fewer than an expression or a vector does.
 */
export interface Breadths {
  word: number;
  other: number;
}

export function graphSearch(rows: Rows, graph: HierarchicalNSW, breadths: Breadths): Search {
  const exact = exactSearch(rows);
  // The binding takes plain arrays only.
  const point = new Array<number>(rows.dimensions).fill(0);
  const searchOne = (probe: Probe, k: number): Hit[] => {
    const { direction, excluded, isRow } = probe;
    const breadth = Math.ceil((isRow ? breadths.word : breadths.other) * Math.max(1, k / TUNED_K));
    if (isTooBroad(breadth, rows)) return exact([probe], k)[0];
    graph.setEf(breadth);
    for (let index = 0; index < point.length; index++) point[index] = direction[index];
    const { neighbors, distances } = graph.searchKnn(point, Math.min(rows.count, k + excluded.length));
    // hnswlib's own distances, in single precision, spare a fetch of each row from memory.
    return neighbors
      .map((row, rank) => ({ row, similarity: Math.max(-1, Math.min(1, 1 - distances[rank])) }))
      .filter(({ row }) => !excluded.includes(row))
      .slice(0, k);
  };
  return (probes, k) => probes.map((probe) => searchOne(probe, k));
}

/** Whether the mean is above `target` by two standard errors, so that other words reach it too. */
function surelyReaches(recalls: number[], target: number): boolean {
  const mean = recalls.reduce((sum, recall) => sum + recall, 0) / recalls.length;
  const variance = recalls.reduce((sum, recall) => sum + (recall - mean) ** 2, 0) / recalls.length;
  return mean - 2 * Math.sqrt(variance / recalls.length) >= target;
}

/** Sums of words drawn evenly from the whole vocabulary, each word with its sign. */
function sampleProbes(table: VectorTable, signs: number[], count: number): Probe[] {
  const random = randomStream(table.size, signs.length);
  const probes = Array.from({ length: count }, () => {
    const rows = signs.map(() => Math.floor(random() * table.size));
    const units = rows.map((row) => unitVector(table.vectorAt(row)));
    const sum = units[0].map((_, index) =>
      units.reduce((total, unit, term) => total + signs[term] * unit[index], 0),
    );
    return { direction: unitVector(sum), excluded: [...rows, ...table.paddingRows] };
  });
  return probes.filter(({ direction }) => direction.some(Boolean));
}

async function leastBreadth(
  rows: Rows,
  graph: HierarchicalNSW,
  probes: Probe[],
  recall: number,
  advance: (queries: number) => void,
): Promise<number> {
  const searchAll = (search: Search) => inBatches(probes, advance, (batch) => search(batch, TUNED_K));
  const truth = await searchAll(exactSearch(rows));
  const reaches = async (breadth: number): Promise<boolean> => {
    if (isTooBroad(breadth, rows)) return true;
    const found = await searchAll(graphSearch(rows, graph, { word: breadth, other: breadth }));
    const recalls = truth.map((nearest, index) => {
      const floor = nearest[nearest.length - 1].similarity - ROUNDING;
      return found[index].filter(({ similarity }) => similarity >= floor).length / nearest.length;
    });
    return surelyReaches(recalls, recall);
  };
  let enough = FIRST_BREADTH;
  while (!(await reaches(enough))) enough *= 2;
  for (let tooFew = enough / 2; enough > Math.max(FIRST_BREADTH, tooFew * BREADTH_STEP); ) {
    const between = Math.round(Math.sqrt(tooFew * enough));
    if (await reaches(between)) enough = between;
    else tooFew = between;
  }
  return enough;
}

/** The least breadths that give `recall`. */
export async function tuneBreadths(
  table: VectorTable,
  graph: HierarchicalNSW,
  recall: number,
  control: Control,
): Promise<Breadths> {
  const advance = startStage(control, 'tuning', 'queries');
  const tune = (signs: number[], count: number): Promise<number> =>
    leastBreadth(table.rows, graph, sampleProbes(table, signs, count), recall, advance);
  return { word: await tune([1], SAMPLES.word), other: await tune([1, -1, 1], SAMPLES.other) };
}
