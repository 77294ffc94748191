// A run holds the packed rows of one batch of the spool, until the runs are summed into the store.
import type { TypedArray } from '../base/arrays.ts';
import type { ContainerFormat } from '../io/container.ts';
import { readContainer, writeContainer } from '../io/container-file.ts';
import { scratchFormat } from '../io/scratch.ts';

export const RUN_FORMAT = scratchFormat('run');

const WRITE_BYTES = 2 ** 20;

/** `rowAt` gives nothing for a row without counts. What else the batch showed goes into `tallies`. */
export function writeRun(
  path: string,
  rows: number,
  rowAt: (row: number) => Uint8Array | undefined,
  tallies: Record<string, TypedArray> = {},
): Promise<void> {
  const starts = new Float64Array(rows + 1);
  function* parts(): Generator<Uint8Array> {
    const pending = new Uint8Array(WRITE_BYTES);
    let length = 0;
    for (let index = 0; index < rows; index++) {
      const row = rowAt(index);
      starts[index + 1] = starts[index] + (row?.length ?? 0);
      if (!row) continue;
      if (length + row.length <= pending.length) {
        pending.set(row, length);
        length += row.length;
      } else {
        yield* [pending.subarray(0, length), row];
        length = 0;
      }
    }
    yield pending.subarray(0, length);
  }
  return writeContainer(path, RUN_FORMAT, {}, { rows: { type: 'u8', parts: parts() }, starts, ...tallies });
}

/** The sums over all runs of one of their tallies. */
export function sumTallies(
  runs: string[],
  name: string,
  length: number,
  format: ContainerFormat = RUN_FORMAT,
): Float64Array {
  const sums = new Float64Array(length);
  const counts = new Uint32Array(length);
  for (const run of runs) {
    readContainer(run, format, (file) => file.readInto(name, counts));
    for (let at = 0; at < length; at++) sums[at] += counts[at];
  }
  return sums;
}

/** Each row's bytes in every run, and its entry in every index. */
export function rowBytes(runs: string[], rows: number, format: ContainerFormat = RUN_FORMAT): Float64Array {
  const bytes = new Float64Array(rows);
  const starts = new Float64Array(rows + 1);
  for (const run of runs) {
    readContainer(run, format, (file) => file.readInto('starts', starts));
    for (let row = 0; row < rows; row++)
      bytes[row] += starts[row + 1] - starts[row] + starts.BYTES_PER_ELEMENT;
  }
  return bytes;
}
