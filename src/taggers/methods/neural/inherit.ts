// Starts a network from another's weights. The new one may have more features, words, tags and layers.

import { type Matrix, paddedColumns } from '../../../kernels/matrix.ts';
import { readWords } from '../../../vectors/word-list.ts';
import { CLUES, PAIRINGS, readFactors } from '../../decoding/factors.ts';
import { SPECIAL_ROWS } from '../../features/feature-set.ts';
import type { Parameter } from './layers/layer.ts';
import { TAGS } from './layers/output.ts';
import type { StoredNetwork } from './method.ts';
import type { LatticeShape } from './plan.ts';
import { storedRows } from './stored-rows.ts';
import type { EmbeddingTable } from './table.ts';
import type { Trainer } from './trainer.ts';

/** For each of the earlier network's outputs, and each of its rows and columns of transitions, the new one's. */
interface Renumbering {
  outputs: number[];
  labels: number[];
}

function renumbering({ tags, array }: StoredNetwork, lattice: LatticeShape): Renumbering {
  if ('tags' in lattice) return { outputs: [...tags.keys()], labels: [...tags.keys(), lattice.tags] };
  const [earlier, now] = [readFactors(array), lattice.factors];
  const outputs = Array.from({ length: CLUES }, (_, clue) => clue);
  for (const [at, output] of earlier.outputs.entries()) outputs[output] = now.outputs[at];
  const labels: number[] = [];
  // The sentence's edge comes after the tags.
  for (const [at, label] of earlier.labels.entries())
    labels[label] =
      at < tags.length * PAIRINGS ? now.labels[at] : (now.labels.at(at - earlier.labels.length) as number);
  return { outputs, labels };
}

/** Copies a stored matrix of some width, with each row and column sent to its new place, if it has one. */
function copyCells(
  target: Matrix,
  values: Float32Array,
  width: number,
  rowOf: (row: number) => number | undefined,
  columnOf: (column: number) => number | undefined,
): void {
  const cells = target.cells.view();
  for (let at = 0; at < values.length; at++) {
    const [row, column] = [rowOf(Math.floor(at / width)), columnOf(at % width)];
    if (row !== undefined && column !== undefined) cells[row * target.stride + column] = values[at];
  }
}

const same = (place: number): number => place;

function inheritTable(
  { space, embedding }: Trainer,
  earlier: StoredNetwork,
  { features }: EmbeddingTable,
): void {
  const { kernels } = space;
  const table = embedding.values;
  const size = features.templates.length * SPECIAL_ROWS + readWords('features', earlier.array).length;
  const { values, scales } = storedRows(earlier);
  const cellOf = (row: number, column: number): number => scales[row] * values[row * table.columns + column];
  table.fill(cellOf, size);
  table
    .rowRange(features.size, features.size + SPECIAL_ROWS)
    .fill((row, column) => cellOf(size + row, column));
  kernels.clear(embedding.map);
  embedding.map.fill((row, column) => Number(row === column));
}

export function inherit(trainer: Trainer, earlier: StoredNetwork, table: EmbeddingTable): void {
  inheritTable(trainer, earlier, table);
  // A network that was only pre-trained has nothing above its first LSTM.
  const isWhole = earlier.settings.hidden > 0;
  const numbers = isWhole ? renumbering(earlier, trainer.plan.targets[0].lattice) : undefined;
  for (const { name, values: target } of storedParameters(trainer)) {
    if (!isWhole && !/^(projection(Bias)?|rightward|leftward)$/.test(name)) continue;
    const values = earlier.array(`weights/${name}`, 'f32');
    if (numbers && name === 'transitions') {
      const moved = (label: number): number | undefined => numbers.labels[label];
      copyCells(target, values, paddedColumns(numbers.labels.length), moved, moved);
      continue;
    }
    const width = values.length / target.rows;
    // The gates are a projection's last columns.
    const shifted = (column: number): number => column + target.columns - width;
    copyCells(
      target,
      values,
      width,
      same,
      numbers && name.startsWith(TAGS) ? (column) => numbers.outputs[column] : shifted,
    );
  }
}

/** The layers' weights that tagging needs. */
export const storedParameters = ({ space, embedding, plan }: Trainer): Parameter[] =>
  space.parameters.filter(
    ({ name, values }) =>
      values !== embedding.values &&
      values !== embedding.map &&
      !plan.targets.some((target) => target.name !== TAGS && name.startsWith(target.name)),
  );
