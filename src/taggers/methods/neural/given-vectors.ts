import { paddedColumns } from '../../../kernels/matrix.ts';
import { randomStream } from '../../../kernels/random.ts';
import { type ByteRows, roundRow } from '../../model/byte-rows.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import type { Architecture, StoredNetwork } from './method.ts';
import { storedRows } from './stored-rows.ts';
import type { Vocabulary } from './vocabulary.ts';

const RANDOM_KEY = -2;
/** Beside a mapped vector: that there is one, and how rare its word is. */
const EXTRA_COLUMNS = 2;
const RANDOM_SPREAD = 0.1;

/** The fixed part of each word's row, before the map. */
export interface GivenVectors {
  columns: number;
  /** Fills the row of each word of the vocabulary that has a vector. */
  write(target: ByteRows): void;
}

/** A network that goes on from another takes what that one made of each word as given. */
function inheritedVectors({ settings, array }: StoredNetwork, { vectorRows }: Vocabulary): GivenVectors {
  const width = paddedColumns(settings.inputs);
  const { values, scales } = storedRows({ settings, array });
  const first = scales.length - array('unseen', 'u8').length;
  return {
    columns: settings.inputs,
    write(target) {
      for (const [place, row] of vectorRows.entries()) {
        if (row < 0) continue;
        target.values.set(values.subarray((first + row) * width, (first + row + 1) * width), place * width);
        target.scales[place] = scales[first + row];
      }
    },
  };
}

export function givenVectors(
  { vectors, seed, init }: TrainingSetup,
  vocabulary: Vocabulary,
  { words, wordColumns }: Architecture,
): GivenVectors {
  if (init) return inheritedVectors(init as StoredNetwork, vocabulary);
  const dimensions = vectors?.dimensions ?? 0;
  const columns = words !== 'mapped' ? wordColumns : vectors ? dimensions + EXTRA_COLUMNS : 0;
  const cells = new Float32Array(paddedColumns(columns));

  /** Only the direction is kept, at a length that gives the cells a mean square of 1. */
  function normalise(vector: Float32Array, row: number): void {
    let square = 0;
    for (let column = 0; column < dimensions; column++) square += vector[column] * vector[column];
    const scale = Math.sqrt(dimensions / (square || 1));
    for (let column = 0; column < dimensions; column++) cells[column] = vector[column] * scale;
    if (words !== 'mapped') return;
    cells[dimensions] = 1;
    cells[dimensions + 1] = Math.log(row + 1) / 2 - 4;
  }

  function randomise(place: number): void {
    const random = randomStream(seed, RANDOM_KEY, place);
    for (let column = 0; column < columns; column++) cells[column] = (2 * random() - 1) * RANDOM_SPREAD;
  }

  return {
    columns,
    write(target) {
      for (const [place, row] of vocabulary.vectorRows.entries()) {
        if (words === 'random') randomise(place);
        else if (vectors && row >= 0) normalise(vectors.readRows(row, row + 1), row);
        else continue;
        roundRow(target, place, cells);
      }
    },
  };
}
