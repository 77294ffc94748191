// Two cells to a byte, for a model that must be small. Each is one of 16 evenly spaced levels.
import type { ByteRows, RowReader } from './byte-rows.ts';

export type NibbleRows = {
  nibbles: Uint8Array;
  scales: Float32Array;
};

const TOP = 15;
/** Shares of a row's greatest cell to try as its top level. Clipping a few cells makes the steps finer for all. */
const CLIPS = [1, 0.92, 0.84, 0.76, 0.68, 0.6];

/** The levels are the odd numbers from -15 to 15. */
const levelOf = (nibble: number): number => 2 * nibble - TOP;
const nibbleOf = (cell: number, unit: number): number =>
  Math.max(0, Math.min(TOP, Math.round((cell / unit + TOP) / 2)));

/** The size of level 1 that leaves the least squared error. */
function bestUnit(cells: Int8Array): number {
  const greatest = cells.reduce((most, cell) => Math.max(most, Math.abs(cell)), 1);
  const units = CLIPS.map((clip) => (clip * greatest) / TOP);
  const errors = units.map((unit) =>
    cells.reduce((sum, cell) => sum + (unit * levelOf(nibbleOf(cell, unit)) - cell) ** 2, 0),
  );
  return units[errors.indexOf(Math.min(...errors))];
}

export function packRows({ values, scales }: ByteRows): NibbleRows {
  const width = values.length / scales.length;
  const packed = { nibbles: new Uint8Array(values.length / 2), scales: scales.slice() };
  for (let row = 0; row < scales.length; row++) {
    const unit = bestUnit(values.subarray(row * width, (row + 1) * width));
    packed.scales[row] *= unit;
    for (let at = row * width; at < (row + 1) * width; at++)
      packed.nibbles[at >> 1] |= nibbleOf(values[at], unit) << (4 * (at & 1));
  }
  return packed;
}

/** For each byte of the table, its two cells as a byte each. */
const PAIRS = new Uint16Array(
  Int8Array.from({ length: 2 * 256 }, (_, at) => levelOf(((at >> 1) >> (4 * (at & 1))) & TOP)).buffer,
);

export function unpackRows({ nibbles, scales }: NibbleRows): ByteRows {
  const pairs = new Uint16Array(nibbles.length);
  for (let at = 0; at < nibbles.length; at++) pairs[at] = PAIRS[nibbles[at]];
  return { values: new Int8Array(pairs.buffer), scales };
}

export function nibbleReader({ nibbles, scales }: NibbleRows): RowReader {
  const width = nibbles.length / scales.length / 2;
  return {
    scales,
    width,
    copy(row, target, start) {
      for (let word = 0, at = 2 * row * width; word < width; word++, at += 2)
        target[start + word] = PAIRS[nibbles[at]] | (PAIRS[nibbles[at + 1]] << 16);
    },
  };
}
