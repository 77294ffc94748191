/** The items from `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** Cuts items into consecutive ranges that cost at most `limit`. A dearer item gets a range of its own. */
export function cutRanges(costs: ArrayLike<number>, limit: number): Range[] {
  const ranges: Range[] = [];
  let start = 0;
  let cost = 0;
  for (let item = 0; item < costs.length; item++) {
    if (item > start && cost + costs[item] > limit) {
      ranges.push({ start, end: item });
      start = item;
      cost = 0;
    }
    cost += costs[item];
  }
  return costs.length > 0 ? [...ranges, { start, end: costs.length }] : [];
}

/** Cuts items into ranges of about equal cost, at most `limit`, as many as keep `threads` busy to the end. */
export function shareOut(costs: ArrayLike<number>, limit: number, threads: number): Range[] {
  let total = 0;
  let dearest = 0;
  for (let item = 0; item < costs.length; item++) {
    total += costs[item];
    dearest = Math.max(dearest, costs[item]);
  }
  const count = threads * Math.ceil(total / Math.max(limit / 2, limit - dearest) / threads);
  return cutRanges(costs, Math.min(limit, total / count + dearest));
}

export const rangeLength = ({ start, end }: Range): number => end - start;

export const sumOf = <Item>(items: Item[], size: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + size(item), 0);
