import type { Matrix } from '../../../kernels/matrix.ts';
import { randomStream } from '../../../kernels/random.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import type { Architecture } from './method.ts';

const RANDOM_KEY = -2;
/** Beside a mapped vector: that there is one, and how rare its word is. */
const EXTRA_COLUMNS = 2;
const RANDOM_SPREAD = 0.1;

/** The fixed part of each word's row, before the map. */
export interface GivenVectors {
  columns: number;
  /** Fills each row of `target`, which must be clear, for the word at that place of the vocabulary. */
  write(target: Matrix, places: ArrayLike<number>): void;
}

export function givenVectors(
  { vectors, seed }: TrainingSetup,
  vectorRows: Int32Array,
  { words, wordColumns }: Architecture,
): GivenVectors {
  const dimensions = vectors?.dimensions ?? 0;
  const values = vectors?.readRows() ?? new Float32Array();

  /** Only the direction is kept, at a length that gives the cells a mean square of 1. */
  const writeGiven = (cells: Float32Array, offset: number, place: number): void => {
    const row = vectorRows[place];
    if (row < 0) return;
    const start = row * dimensions;
    let square = 0;
    for (let at = start; at < start + dimensions; at++) square += values[at] * values[at];
    const scale = Math.sqrt(dimensions / (square || 1));
    for (let column = 0; column < dimensions; column++)
      cells[offset + column] = values[start + column] * scale;
    if (words !== 'mapped') return;
    cells[offset + dimensions] = 1;
    cells[offset + dimensions + 1] = Math.log(row + 1) / 2 - 4;
  };
  const writeRandom = (cells: Float32Array, offset: number, place: number): void => {
    const random = randomStream(seed, RANDOM_KEY, place);
    for (let column = 0; column < wordColumns; column++)
      cells[offset + column] = (2 * random() - 1) * RANDOM_SPREAD;
  };

  const writeRow = words === 'random' ? writeRandom : writeGiven;
  return {
    columns: words !== 'mapped' ? wordColumns : vectors ? dimensions + EXTRA_COLUMNS : 0,
    write(target, places) {
      const cells = target.cells.view();
      for (let row = 0; row < places.length; row++) writeRow(cells, row * target.stride, places[row]);
    },
  };
}
