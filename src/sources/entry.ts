import type { ByteStream } from '../io/bytes.ts';
import type { DecompressOptions } from '../io/compression/index.ts';
import type { Format } from './input-options.ts';

/** A file on disk or in an archive. */
export interface Entry {
  name: string;
  bytes: ByteStream;
  /** Set when the bytes are those of a file on disk, which can also be read out of order. */
  path?: string;
}

/** What holds for all the files of one input. */
export interface Reading {
  from?: Format;
  encoding?: string;
  textField?: string;
  skipErrors: boolean;
  decompression: DecompressOptions;
  skip(reason: string): void;
}
