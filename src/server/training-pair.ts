// Which served spaces hold a tagger's words before and after its training.
import type { TrainingRecord } from '../taggers/model/model.ts';
import { compareWord } from '../vectors/compare.ts';
import type { VectorTable } from '../vectors/table.ts';
import type { Space } from './spaces.ts';

const SAMPLED_WORDS = 32;

function sharedNeighbors(table: VectorTable, tuned: VectorTable): number {
  let sum = 0;
  for (let row = 0; row < table.size; row += Math.ceil(table.size / SAMPLED_WORDS)) {
    const word = table.words.at(row);
    if ([table, tuned].every((each) => each.find(word)?.some(Boolean)))
      sum += compareWord(table, tuned, word).overlap;
  }
  return sum;
}

/**
 * A model records only the size of the vectors that it was given. Spaces of one text have the same size, so of
 * those the one is taken whose neighbours the model kept best.
 */
export function markTraining(spaces: Space[], tuned: Space, given: TrainingRecord['vectors']): void {
  tuned.training = 'after';
  const fitting = spaces.filter(
    ({ table, training }) =>
      !training && table.size === given?.words && table.dimensions === given.dimensions,
  );
  const shared = fitting.map(({ table }) => (fitting.length > 1 ? sharedNeighbors(table, tuned.table) : 0));
  if (fitting.length > 0) fitting[shared.indexOf(Math.max(...shared))].training = 'before';
}
