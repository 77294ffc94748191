import { type Control, startStage } from '../base/progress.ts';
import { type GraphWalk, MAX_SEEDS } from '../kernels/graph-walk.ts';
import { randomStream } from '../kernels/random.ts';
import { searchInTurns } from './batches.ts';
import { type Hit, Ranking } from './ranking.ts';
import { cosine, type Rows, unitVector } from './rows.ts';
import { exactSearch, type Probe, type Search } from './search.ts';
import { searchOnThreads } from './search-threads.ts';
import { paddingRowsOf, type VectorTable } from './table.ts';

/** Recall is stated for this many neighbours. */
const TUNED_K = 10;
const SAMPLES = { word: 2000, other: 500 };
/** The walk ranks by 8-bit rows, so more than `k` of its best are scored exactly. */
const RESCORED = 1.3;
const FIRST_BREADTH = 16;
const BREADTH_STEP = 1.15;
/** Past this share of the rows, walking the graph is slower than scanning them all. */
const MAX_SHARE = 1 / 250;
const MIN_USEFUL_BREADTH = 200;

const isTooBroad = (breadth: number, { count }: Rows): boolean =>
  breadth >= count || breadth > Math.max(MIN_USEFUL_BREADTH, count * MAX_SHARE);

/**
 * HNSW's `ef`: how many candidates a search for ten neighbours keeps. A word's search starts at its own node,
 * so it needs fewer than an expression or a vector does.
 */
export interface Breadths {
  word: number;
  other: number;
}

export function graphSearch(rows: Rows, walk: GraphWalk, breadths: Breadths): Search {
  const exact = exactSearch(rows);
  // An even sample does what the graph's upper layers would.
  const spread = Array.from({ length: MAX_SEEDS }, (_, index) =>
    Math.floor((index * rows.count) / MAX_SEEDS),
  );
  const searchOne = (probe: Probe, k: number): Hit[] | undefined => {
    const { direction, excluded, row } = probe;
    const wanted = Math.ceil(k * RESCORED) + excluded.length;
    const tuned = (row === undefined ? breadths.other : breadths.word) * Math.max(1, k / TUNED_K);
    const breadth = Math.max(wanted, Math.ceil(tuned));
    if (probe.skips || isTooBroad(breadth, rows)) return undefined;
    const nearest = new Ranking(k);
    const found = walk(direction, row === undefined ? spread : [row], breadth, wanted);
    for (const other of found) {
      if (!excluded.includes(other)) nearest.add(other, cosine(direction, rows.read(other, other + 1)));
    }
    // A walk comes back short from a corner that no link leaves, such as many equal rows make.
    return found.length === wanted ? nearest.best() : undefined;
  };
  return (probes, k) => {
    const walked = probes.map((probe) => searchOne(probe, k));
    const left = probes.filter((_, index) => !walked[index]);
    const scanned = left.length > 0 ? exact(left, k) : [];
    let next = 0;
    return walked.map((hits) => hits ?? scanned[next++]);
  };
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
    const row = rows.length === 1 ? rows[0] : undefined;
    return { direction: unitVector(sum), excluded: [...rows, ...paddingRowsOf(table)], row };
  });
  return probes.filter(({ direction }) => direction.some(Boolean));
}

async function leastBreadth(
  rows: Rows,
  walk: GraphWalk,
  probes: Probe[],
  recall: number,
  advance: (queries: number) => void,
): Promise<number> {
  const truth = await searchOnThreads(1)(exactSearch(rows), probes, TUNED_K, advance);
  // Each trial is broader than all that failed, so a probe that was fully answered by one of those is not tried again.
  let known = probes.map(() => 0);
  const reaches = async (breadth: number): Promise<boolean> => {
    if (isTooBroad(breadth, rows)) return true;
    const open = [...known.keys()].filter((index) => known[index] < 1);
    const search = graphSearch(rows, walk, { word: breadth, other: breadth });
    const found = await searchInTurns(
      search,
      open.map((index) => probes[index]),
      TUNED_K,
      advance,
    );
    const recalls = [...known];
    for (const [place, index] of open.entries()) {
      const floor = truth[index][truth[index].length - 1].similarity;
      recalls[index] =
        found[place].filter(({ similarity }) => similarity >= floor).length / truth[index].length;
    }
    const isEnough = surelyReaches(recalls, recall);
    if (!isEnough) known = recalls;
    return isEnough;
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
  walk: GraphWalk,
  recall: number,
  control: Control,
): Promise<Breadths> {
  const advance = startStage(control, 'tuning', 'queries');
  const tune = (signs: number[], count: number): Promise<number> =>
    leastBreadth(table.rows, walk, sampleProbes(table, signs, count), recall, advance);
  return { word: await tune([1], SAMPLES.word), other: await tune([1, -1, 1], SAMPLES.other) };
}
