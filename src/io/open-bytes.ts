import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { explainSystemError } from '../base/errors.ts';
import type { ByteStream } from './bytes.ts';
import type { Bzip2Options } from './compression/bzip2.ts';
import { decompress } from './compression/index.ts';

export const STANDARD_INPUT = '-';
const READ_BYTES = 2 ** 20;
const SMALL_FILE_BYTES = 2 ** 16;

export interface ReadOptions {
  /** Told the size of each read from the disk, before decompression: the measure of progress. */
  onRead?: (bytes: number) => void;
  /** Also ends the wait for a terminal or a silent pipe. */
  signal?: AbortSignal;
  /** How much to read at once. A few such pieces are in memory at a time. */
  readBytes?: number;
}

export interface OpenOptions extends ReadOptions, Bzip2Options {}

export const isGlob = (input: string): boolean => /[*?[{]/.test(input) && !existsSync(input);

/** How messages name a path. */
export const displayName = (path: string): string => (path === STANDARD_INPUT ? 'standard input' : path);

/** In a tree of small files, a stream for each would cost more than all the parsing. */
async function* readSmall(path: string, signal?: AbortSignal): ByteStream {
  // Ctrl-C and timers wait for a turn of the event loop, which such a tree would never give.
  if (signal) await setImmediate();
  signal?.throwIfAborted();
  yield readFileSync(path);
}

function open(path: string, { signal, readBytes = READ_BYTES }: ReadOptions): ByteStream {
  const file = path === STANDARD_INPUT ? undefined : statSync(path);
  if (file?.isFile() && file.size <= SMALL_FILE_BYTES) return readSmall(path, signal);
  const stream = file ? createReadStream(path, { highWaterMark: readBytes }) : process.stdin;
  return signal ? addAbortSignal(signal, stream) : stream;
}

/** A file's bytes as they are stored. */
export async function* readStored(path: string, options: ReadOptions): ByteStream {
  try {
    for await (const bytes of open(path, options)) {
      options.onRead?.(bytes.length);
      yield bytes;
    }
  } catch (error) {
    throw explainSystemError(error, displayName(path));
  }
}

/** Streams a file, or standard input for `-`, undoing gzip, bzip2, xz or zstd. */
export const openBytes = (path: string, options: OpenOptions = {}): ByteStream =>
  decompress(readStored(path, options), displayName(path), options);
