// The copy of a matrix that a coarse scan reads. assembly/coarse/layout.ts has the idea and the terms.
import type { Heap } from './heap.ts';
import { roundUp } from './quantiser.ts';

export type SketchKernels = Record<'untile' | 'sketch', (...args: number[]) => void>;

/** Tiles in a kernel's memory: their address, their first row and their number of rows. */
export type TileBlocks = Iterable<[number, number, number]>;

export interface Sketches {
  count: number;
  width: number;
  /** Of a fine row. */
  stride: number;
  triples: number;
  /** How many triples are summed in bytes. */
  run: number;
  /** How much of a sum stands for a squared distance of 1. */
  units: number;
  /** Addresses. */
  at: Record<'fine' | 'levels' | 'codes' | 'factors' | 'tilts', number>;
}

/** The six that lose least of a normal distribution, in standard deviations. */
export const LEVELS = [-1.894, -1, -0.318, 0.318, 1, 1.894];
/** A kernel is optimised only between calls, and so many rows stay in the first-level cache. */
export const ROWS_A_CALL = 256;
const FINE_TRAILER = 8;
const SAMPLED_ROWS = 1024;
const LONGEST_RUN = 18;
/** A run's sum for two usual rows. More would often reach 255, and less would lose more to rounding. */
const USUAL_SUM = 180;
/** With fewer, a gain would not fit in 15 bits; with more, the distances of nearly equal rows would not. */
const UNITS = { least: 140, most: 2 ** 14 };

const strideOf = (width: number): number => roundUp(width + FINE_TRAILER, 16);
const triplesOf = (width: number): number => roundUp(width / 3, 2);

export const sketchBytes = (width: number): number => strideOf(width) + 2 * triplesOf(width) + 5;

export const sampleOf = (count: number): number[] =>
  Array.from({ length: SAMPLED_ROWS }, (_, place) => Math.floor((place * count) / SAMPLED_ROWS));

/** Each dimension's levels, and the sum of the dimensions' variances, for rows at unit length. */
function fitLevels(fine: Int8Array, width: number): { levels: Float32Array; variance: number } {
  const stride = strideOf(width);
  const floats = new Float32Array(fine.buffer, fine.byteOffset, fine.length / 4);
  const [means, squares] = [new Float64Array(width), new Float64Array(width)];
  for (const row of sampleOf(fine.length / stride)) {
    const scale = floats[((row + 1) * stride - FINE_TRAILER) / 4];
    for (let index = 0; index < width; index++) {
      const value = fine[row * stride + index] * scale;
      means[index] += value / SAMPLED_ROWS;
      squares[index] += (value * value) / SAMPLED_ROWS;
    }
  }
  const variances = squares.map((square, index) => Math.max(0, square - means[index] ** 2));
  const levels = LEVELS.flatMap((level) => [
    ...means.map((mean, index) => mean + level * Math.sqrt(variances[index])),
  ]);
  return { levels: Float32Array.from(levels), variance: variances.reduce((sum, each) => sum + each) };
}

export function sketchRows(
  kernels: SketchKernels,
  heap: Heap,
  count: number,
  width: number,
  blocks: TileBlocks,
): Sketches {
  const [stride, triples] = [strideOf(width), triplesOf(width)];
  const fine = heap.zeros('u8', count * stride).address;
  for (const [tiles, start, rows] of blocks)
    kernels.untile(tiles, rows, width, fine + start * stride, stride);
  const { levels, variance } = fitLevels(new Int8Array(heap.memory.buffer, fine, count * stride), width);
  const runs = Math.ceil(triples / LONGEST_RUN);
  const units = Math.round(Math.max(UNITS.least, Math.min(UNITS.most, (runs * USUAL_SUM) / (2 * variance))));
  const at = {
    fine,
    levels: heap.copy(levels).address,
    codes: heap.reserve('i16', count * triples).address,
    factors: heap.reserve('i16', 2 * count).address,
    tilts: heap.reserve('u8', count).address,
  };
  const ranks = heap.zeros('u32', 3 * triples).address;
  for (let row = 0; row < count; row += ROWS_A_CALL) {
    const rows = [fine + row * stride, stride, Math.min(ROWS_A_CALL, count - row), width];
    const targets = [at.codes + 2 * row * triples, at.factors + 4 * row, at.tilts + row];
    kernels.sketch(...rows, at.levels, units, runs, triples, ranks, ...targets);
  }
  return { count, width, stride, triples, run: roundUp(triples / runs, 2), units, at };
}
