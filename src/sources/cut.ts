import { inputError } from '../base/errors.ts';
import { asBuffer, concatOwned, countNewlines, GAP } from '../io/bytes.ts';
import { DamageError } from '../io/compression/damage.ts';
import { CHUNK_BYTES, MAX_DOCUMENT_BYTES } from './chunk.ts';
import type { Reading, StoredFile } from './stored-file.ts';

export const TOO_LARGE = `this document is larger than the limit of ${MAX_DOCUMENT_BYTES / 2 ** 20} MB. Check the file's format, or leave the document out with \`skipErrors\`.`;

export interface CutRules {
  /** How many bytes of the window are whole documents; 0 if none is. */
  wholeLength(window: Buffer): number;
  /** Drops what is not needed from the start of a document that fills the window. */
  shorten?(window: Buffer): Buffer;
}

export interface Slice {
  /** Owns its ArrayBuffer. */
  bytes: Buffer;
  line: number;
  isLast: boolean;
}

/** The length up to and with the last `mark`, or 0. */
export function throughLast(window: Buffer, mark: string): number {
  const at = window.lastIndexOf(mark);
  return at < 0 ? 0 : at + mark.length;
}

/**
 * Cuts a file into slices of whole documents. Where it cuts depends on the content alone, never on the sizes
 * of reads, unless the reading is live. The last slice is whatever remains; of a damaged file, it is the whole documents that remain.
 */
export async function* cut(
  { name, bytes }: StoredFile,
  { skipErrors, isLive }: Reading,
  rules: CutRules,
): AsyncGenerator<Slice> {
  const queue: Uint8Array[] = [];
  let queued = 0;
  let wanted = CHUNK_BYTES;
  let line = 1;
  const take = (length: number): Buffer => {
    let count = 0;
    let size = 0;
    while (size < length) size += queue[count++].length;
    const parts = queue.splice(0, count);
    if (size > length) {
      const last = parts[count - 1];
      parts[count - 1] = last.subarray(0, length - size);
      queue.unshift(last.subarray(length - size));
    }
    queued -= length;
    return concatOwned(parts);
  };
  const putBack = (part: Uint8Array): void => {
    queue.unshift(part);
    queued += part.length;
  };
  /** Makes room for a document that fills the window: a shorter form of it, or a larger window. */
  const makeRoom = (window: Buffer): void => {
    let kept = rules.shorten?.(window) ?? window;
    if (kept.length > window.length / 2) {
      if (wanted < MAX_DOCUMENT_BYTES) wanted *= 2;
      else if (skipErrors) kept = asBuffer(Uint8Array.of(GAP));
      else throw inputError(name, line, TOO_LARGE);
    }
    if (kept !== window) line += countNewlines(window) - countNewlines(kept);
    putBack(kept);
  };
  try {
    for await (const part of bytes) {
      queue.push(part);
      queued += part.length;
      let isDue = isLive && rules.wholeLength(asBuffer(part)) > 0;
      while (queued > wanted || (isDue && queued > 0)) {
        const isFull = queued > wanted;
        isDue &&= isFull;
        const window = take(Math.min(wanted, queued));
        const length = rules.wholeLength(window);
        if (length === 0) {
          (isFull ? makeRoom : putBack)(window);
          continue;
        }
        putBack(new Uint8Array(window.subarray(length)));
        const slice = { bytes: window.subarray(0, length), line, isLast: false };
        line += countNewlines(slice.bytes);
        wanted = CHUNK_BYTES;
        yield slice;
      }
    }
  } catch (error) {
    if (!(error instanceof DamageError && skipErrors)) throw error;
    const rest = take(queued);
    yield { bytes: rest.subarray(0, rules.wholeLength(rest)), line, isLast: true };
    throw error;
  }
  yield { bytes: take(queued), line, isLast: true };
}
