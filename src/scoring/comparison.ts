import { sumOf } from '../base/arrays.ts';
import { countMarks, type Marks } from './accuracy.ts';
import { pairedTest } from './significance.ts';

/** Between these lies the accuracy of any sensible way to choose among systems. */
export interface Bounds {
  /** What taking each tag from a system drawn at random gives on average. */
  random: number;
  /** The share of tokens that some system has right. */
  oracle: number;
}

/** The matrices have a row and a column for each system. */
export interface Comparison extends Bounds {
  /** The share of the row's errors that the column has right; null if the row makes none. */
  complementarity: (number | null)[][];
  /** The p-value of the difference in accuracy. */
  significance: number[][];
}

export function boundsOf(systems: Marks[]): Bounds {
  const some = new Uint8Array(systems[0].length);
  for (const right of systems) for (let token = 0; token < some.length; token++) some[token] |= right[token];
  return {
    random: sumOf(systems, countMarks) / systems.length / some.length,
    oracle: countMarks(some) / some.length,
  };
}

/** Brill and Wu's measure: 1 − common errors / the first's errors. */
function complementarity(first: Marks, second: Marks): number | null {
  let [errors, mended] = [0, 0];
  for (let token = 0; token < first.length; token++) {
    if (first[token]) continue;
    errors++;
    mended += second[token];
  }
  return errors > 0 ? mended / errors : null;
}

/** Compares systems by the gold tokens that each has right. */
export const compareSystems = (systems: Marks[], sentenceLengths: Iterable<number>): Comparison => ({
  ...boundsOf(systems),
  complementarity: systems.map((row) => systems.map((column) => complementarity(row, column))),
  significance: systems.map((row) => systems.map((column) => pairedTest(row, column, sentenceLengths))),
});
