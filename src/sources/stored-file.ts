import type { ByteStream } from '../io/bytes.ts';
import type { Bzip2Options } from '../io/compression/bzip2.ts';

/** A file on disk or in an archive. */
export interface StoredFile {
  name: string;
  bytes: ByteStream;
  /** Set when the bytes are those of a file on disk, which can also be read out of order. */
  path?: string;
}

/** What holds for all the files of one input. */
export interface Reading {
  textField?: string;
  skipErrors: boolean;
  /** Someone waits for the answer to each line, so nothing that has come may be held back. */
  isLive?: boolean;
  decompression: Bzip2Options;
  skip(reason: string): void;
}
