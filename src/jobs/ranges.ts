/** The items from `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/**
 * Cuts items into consecutive ranges of about equal cost, as many as keep `threads` busy to the end. A range costs
 * at most `limit`, unless it is one dearer item.
 */
export function shareOut(costs: ArrayLike<number>, limit: number, threads: number): Range[] {
  let total = 0;
  let dearest = 0;
  for (let item = 0; item < costs.length; item++) {
    total += costs[item];
    dearest = Math.max(dearest, costs[item]);
  }
  const count = threads * Math.ceil(total / Math.max(limit / 2, limit - dearest) / threads);
  const ranges: Range[] = [];
  let [start, cost, left] = [0, 0, total];
  for (let item = 0; item < costs.length; item++) {
    const share = left / Math.max(1, count - ranges.length);
    // An item goes to the range that its middle falls in.
    if (item > start && (cost + costs[item] > limit || cost + costs[item] / 2 > share)) {
      ranges.push({ start, end: item });
      [start, cost, left] = [item, 0, left - cost];
    }
    cost += costs[item];
  }
  return costs.length > 0 ? [...ranges, { start, end: costs.length }] : [];
}

export const rangeLength = ({ start, end }: Range): number => end - start;
