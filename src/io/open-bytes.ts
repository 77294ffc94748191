import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { explainSystemError } from '../base/errors.ts';
import type { ByteStream } from './bytes.ts';
import { type DecompressOptions, decompress } from './compression/index.ts';

export const STANDARD_INPUT = '-';
const READ_BYTES = 2 ** 20;

export interface ReadOptions {
  /** Told the size of each read from the disk, before decompression: the measure of progress. */
  onRead?: (bytes: number) => void;
  /** Also ends the wait for a terminal or a silent pipe. */
  signal?: AbortSignal;
}

export interface OpenOptions extends ReadOptions, DecompressOptions {}

/** How messages name a path. */
export const displayName = (path: string): string => (path === STANDARD_INPUT ? 'standard input' : path);

/** A file's bytes as they are stored. */
export async function* readStored(path: string, { onRead, signal }: ReadOptions): ByteStream {
  try {
    const stream =
      path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: READ_BYTES });
    for await (const bytes of signal ? addAbortSignal(signal, stream) : stream) {
      onRead?.(bytes.length);
      yield bytes;
    }
  } catch (error) {
    throw explainSystemError(error, displayName(path));
  }
}

/** Streams a file, or standard input for `-`, undoing gzip, bzip2, xz or zstd. */
export const openBytes = (path: string, options: OpenOptions = {}): ByteStream =>
  decompress(readStored(path, options), displayName(path), options);
