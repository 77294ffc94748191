import type { ArrayReader } from '../../base/named-arrays.ts';
import type { Tiers } from '../features/tiers.ts';

/** The first outputs weigh what the analyser says of a candidate: its log probability, and that it is listed. */
export const CLUES = 2;
/** A pair of neighbouring tags is scored by class and case, and again by case, number and gender. */
export const PAIRINGS = 2;

/** How the scores of a large tagset are put together from few numbers. Models store it. */
export type Factors = {
  /** A tag's score is the sum of some outputs: those in `outputs` from its start to the next tag's. */
  starts: Int32Array;
  outputs: Int32Array;
  /** For each tag and then the sentence's edge, its row and column of the transitions in each pairing. */
  labels: Int32Array;
};

export const countOf = (numbers: Int32Array): number => numbers.reduce((a, b) => Math.max(a, b), 0) + 1;

/** Lays several numberings of the tags end to end, from `first` on. */
function stacked(numberings: Int32Array[], first: number): Int32Array[] {
  let offset = first;
  return numberings.map((numbers) => {
    const shifted = numbers.map((number) => number + offset);
    offset += countOf(numbers);
    return shifted;
  });
}

export function factorsOf(tiers: Tiers): Factors {
  const { list, roles, agreeing, tags } = tiers;
  const values = list.map(({ ofTag }) => ofTag);
  const columns = stacked(values, CLUES);
  // An attribute that a tag lacks adds nothing to it.
  const outputs = tags.map((_, tag) =>
    columns.filter((_, tier) => values[tier][tag] !== 0).map((of) => of[tag]),
  );
  const starts = new Int32Array(tags.length + 1);
  for (const [tag, { length }] of outputs.entries()) starts[tag + 1] = starts[tag] + length;
  const governing = [roles.class, roles.case].filter((tier) => tier !== undefined);
  const pairings = stacked([tiers.labels(governing), tiers.labels(agreeing)], 0);
  const labels = Int32Array.from(
    { length: (tags.length + 1) * PAIRINGS },
    (_, at) => pairings[at % PAIRINGS][Math.floor(at / PAIRINGS)],
  );
  return { starts, outputs: Int32Array.from(outputs.flat()), labels };
}

export function readFactors(array: ArrayReader): Factors {
  const [starts, outputs, labels] = ['starts', 'outputs', 'labels'].map((name) =>
    array(`factors/${name}`, 'i32'),
  );
  return { starts, outputs, labels };
}
