// A query as the scans take it, and the way back for the rows that they find.
import type { Block } from './heap.ts';

/** A query, and the receiver of the rows that may be near it. */
export interface Sieve {
  /** Of unit length. */
  readonly direction: Float64Array;
  /** Rows whose cosine is certainly below this are not offered. It may rise as rows are offered. */
  readonly floor: number;
  /** All the rows that it wants are among so many nearest. Infinite if that cannot be told. */
  readonly depth: number;
  /** The row's cosine is within `error` of `estimate`. */
  offer(row: number, estimate: number, error: number): void;
}

const QUERY_HEADER = 16;
/** A row that is found takes four numbers: its query's slot, its own place, the estimate and the error. */
export const FOUND_LENGTH = 4;

/** The room, in floats, of a query with `width` values. Its floor comes first. */
export const queryLength = (width: number): number => QUERY_HEADER / 4 + width / 2;

/** Rounds a query to 16 bits, or fewer where a sum with 8-bit codes could pass 32 bits. */
export function encodeQuery({ direction }: Sieve, target: Float32Array): void {
  const values = new Int16Array(target.buffer, target.byteOffset + QUERY_HEADER, direction.length);
  const step = Math.max(1 / 32767, (128 * Math.sqrt(direction.length)) / 2 ** 30);
  let loss = 0;
  for (let index = 0; index < values.length; index++) {
    values[index] = Math.floor(direction[index] / step + 0.5);
    loss += (direction[index] - values[index] * step) ** 2;
  }
  target[1] = step;
  // By Cauchy-Schwarz: a rounded row is less than twice as long as the unit row it stands for.
  // The second term bounds what 32-bit arithmetic adds.
  target[2] = 2 * Math.sqrt(loss) + (values.length + 32) * 2 ** -23;
}

/** Offers what a kernel wrote in `found` up to `end`. Its rows count from `start`, and those from `count` on are padding. */
export function deliver(
  found: Block<'u32'>,
  end: number,
  sieves: Sieve[],
  start: number,
  count: number,
): void {
  const length = (end >>> 0) / 4 - found.address / 4;
  if (length === 0) return;
  const integers = found.view();
  const floats = new Float32Array(integers.buffer, integers.byteOffset, length);
  for (let at = 0; at < length; at += FOUND_LENGTH) {
    if (integers[at + 1] < count)
      sieves[integers[at]].offer(start + integers[at + 1], floats[at + 2], floats[at + 3]);
  }
}
