import { cosine, unitVector } from '../vectors/rows.ts';
import type { VectorTable } from '../vectors/table.ts';
import type { WordPair } from './evaluation-sets.ts';
import type { Lookup } from './lookup.ts';

export interface SimilarityScore {
  /** Over the pairs answered; null if they are too few, or all alike, to rank. */
  spearman: number | null;
  /** The pairs whose two words both have a vector. */
  answered: number;
  total: number;
}

/** Ranks less their mean; equal values share the mean of their ranks. */
function centredRanks(values: number[]): number[] {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const ranks = values.map(() => 0);
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    for (const index of order.slice(start, end)) ranks[index] = (start + end - order.length) / 2;
  }
  return ranks;
}

export function spearman(first: number[], second: number[]): number | null {
  const [x, y] = [centredRanks(first), centredRanks(second)];
  return x.some(Boolean) && y.some(Boolean) ? cosine(unitVector(x), Float64Array.from(y)) : null;
}

export function scoreSimilarity(table: VectorTable, rowOf: Lookup, pairs: WordPair[]): SimilarityScore {
  const judged: number[] = [];
  const measured: number[] = [];
  for (const { words, score } of pairs) {
    // In one order, so that a pair listed both ways round ties with itself.
    const [first, second] = words.map(rowOf).sort((a, b) => a - b);
    if (first < 0) continue;
    judged.push(score);
    measured.push(first === second ? 1 : cosine(unitVector(table.vectorAt(first)), table.vectorAt(second)));
  }
  return { spearman: spearman(judged, measured), answered: judged.length, total: pairs.length };
}
