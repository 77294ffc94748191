import type { HierarchicalNSW } from 'hnswlib-node';
import { type Control, startStage } from '../io/progress.ts';
import { randomStream } from '../kernels/random.ts';
import { inBatches } from './batches.ts';
import { Ranking } from './ranking.ts';
import { cosine, type Rows, unitVector } from './rows.ts';
import { exactSearch, type Search } from './search.ts';
import type { VectorTable } from './table.ts';

/** Recall is stated for this many neighbours. */
const TUNED_K = 10;
const SAMPLE = 2000;
const FIRST_BREADTH = 16;
const BREADTH_STEP = 1.15;
/** Past this share of the rows, walking the graph is slower than scanning them all. */
const MAX_SHARE = 1 / 50;
const MIN_USEFUL_BREADTH = 200;

const isTooBroad = (breadth: number, { count }: Rows): boolean =>
  breadth >= count || breadth > Math.max(MIN_USEFUL_BREADTH, count * MAX_SHARE);

/** `breadth` is hnswlib's `ef`: how many candidates a search for ten neighbours keeps. */
export function graphSearch(rows: Rows, graph: HierarchicalNSW, breadth: number): Search {
  const exact = exactSearch(rows);
  return (probes, k) => {
    const wanted = Math.ceil(breadth * Math.max(1, k / TUNED_K));
    if (isTooBroad(wanted, rows)) return exact(probes, k);
    graph.setEf(wanted);
    return probes.map(({ direction, excluded }) => {
      const ranking = new Ranking(k);
      const { neighbors } = graph.searchKnn(Array.from(direction), Math.min(rows.count, k + excluded.length));
      for (const row of neighbors) {
        if (!excluded.includes(row)) ranking.add(row, cosine(direction, rows.read(row, row + 1)));
      }
      return ranking.best();
    });
  };
}

/** Whether the mean is above `target` by two standard errors, so that other words reach it too. */
function surelyReaches(recalls: number[], target: number): boolean {
  const mean = recalls.reduce((sum, recall) => sum + recall, 0) / recalls.length;
  const variance = recalls.reduce((sum, recall) => sum + (recall - mean) ** 2, 0) / recalls.length;
  return mean - 2 * Math.sqrt(variance / recalls.length) >= target;
}

/** The least breadth that gives `recall` for words drawn evenly from the whole vocabulary. */
export async function tuneBreadth(
  table: VectorTable,
  graph: HierarchicalNSW,
  recall: number,
  control: Control,
): Promise<number> {
  const random = randomStream(table.size);
  const probes = Array.from({ length: SAMPLE }, () => Math.floor(random() * table.size))
    .filter((row) => table.vectorAt(row).some(Boolean))
    .map((row) => ({ direction: unitVector(table.vectorAt(row)), excluded: [row, ...table.paddingRows] }));
  const advance = startStage(control, 'tuning', 'queries');
  const searchAll = (search: Search) => inBatches(probes, advance, (batch) => search(batch, TUNED_K));
  const truth = await searchAll(exactSearch(table.rows));
  const reaches = async (breadth: number): Promise<boolean> => {
    if (isTooBroad(breadth, table.rows)) return true;
    const found = await searchAll(graphSearch(table.rows, graph, breadth));
    const recalls = truth.map((nearest, index) => {
      const floor = nearest[nearest.length - 1].similarity;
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
