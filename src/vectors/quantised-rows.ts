// A quantised file has no floats. A number is its code in the tiles that search scans, times its row's step.
import { CODE_RANGE, readCodes, TILE_ROWS, tileBytes } from '../kernels/quantiser.ts';
import { allocateRows, type Rows } from './rows.ts';

const TILES_AT_ONCE = 256;

/** What one unit of each row's codes stands for. */
export function stepsOf(values: Float32Array, dimensions: number): Float32Array {
  return new Float32Array(values.length / dimensions).map((_, row) => {
    let largest = 0;
    for (let at = row * dimensions; at < (row + 1) * dimensions; at++)
      largest = Math.max(largest, Math.abs(values[at]));
    return largest / CODE_RANGE;
  });
}

export function quantisedRows(
  name: string,
  dimensions: number,
  steps: Float32Array,
  readTiles: NonNullable<Rows['readTiles']>,
): Rows {
  const blockRows = Math.min(steps.length, TILES_AT_ONCE * TILE_ROWS);
  const block = new Int8Array(tileBytes(blockRows, dimensions));
  function read(start: number, end: number): Float32Array {
    const values = allocateRows(name, end - start, dimensions);
    for (let first = start - (start % TILE_ROWS); first < end; first += blockRows) {
      const last = Math.min(end, first + blockRows);
      readTiles(
        new Uint8Array(block.buffer, 0, tileBytes(last - first, dimensions)),
        tileBytes(first, dimensions),
      );
      for (let row = Math.max(start, first); row < last; row++) {
        const at = (row - start) * dimensions;
        readCodes(block, row - first, steps[row], values.subarray(at, at + dimensions));
      }
    }
    return values;
  }
  return { count: steps.length, dimensions, read, readTiles };
}
