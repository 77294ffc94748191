import type { Format } from './input-options.ts';

export const CHUNK_BYTES = 4 * 2 ** 20;
/** MediaWiki itself stops a page at 2 MB. */
export const MAX_DOCUMENT_BYTES = 64 * 2 ** 20;
/** Of XML elements and of JSON values. */
export const MAX_DEPTH = 256;

export interface Label {
  id?: string;
  title?: string;
}

/** The local names of a wiki's namespaces. */
export interface Site {
  fileNames: string[];
  categoryNames: string[];
}

/** Whole documents from one file, in UTF-8 that is not yet checked. */
export interface Piece {
  file: string;
  /** `document` is the plain text of exactly one. */
  format: Exclude<Format, 'xces' | 'json' | 'parquet'> | 'document';
  /** Where it starts, in a format of lines. In another, `file` names the record too. */
  line?: number;
  /** What the file says it is written in. */
  language?: string;
  site?: Site;
  label?: Label;
  /** For plain text: the line ends between the file's last word so far and this piece, if it had a word. */
  breaks?: number;
  /** For plain text: the file goes on in another piece. */
  goesOn?: boolean;
  /** On a file's first piece: the same for every copy of the file, whatever its name, archive or compression. */
  fingerprint?: string;
}

/** A piece before it is packed into a chunk. */
export interface LoosePiece {
  piece: Piece;
  bytes: Uint8Array;
  /** Nothing else uses the ArrayBuffer of `bytes`. */
  isOwned?: boolean;
}

export interface ParseSettings {
  /** The language of the run. */
  language: string;
  /** The user chose `language`, so it overrules what a file declares. */
  isLanguageGiven: boolean;
  /** Default: plain text is looked at. */
  wrapped?: boolean;
  textField?: string;
  skipErrors: boolean;
}

/** A worker's share of one input. It is JSON but for `bytes`, whose ArrayBuffer may be transferred. */
export interface Chunk extends ParseSettings {
  pieces: (Piece & { length: number })[];
  /** The pieces, end to end. */
  bytes: Uint8Array<ArrayBuffer>;
}

/** How many things were left out, by reason. A reason is a plural noun phrase, such as `redirects`. */
export type Skipped = Record<string, number>;

export function addSkipped(total: Skipped, more: Skipped): void {
  for (const [reason, count] of Object.entries(more)) total[reason] = (total[reason] ?? 0) + count;
}
