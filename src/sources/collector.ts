import { isUtf8 } from 'node:buffer';
import { inputError } from '../base/errors.ts';
import { asBuffer, countNewlines, NEWLINE } from '../io/bytes.ts';
import { findUndecodableLine, NOT_UTF8 } from '../io/encoding.ts';
import { addSkipped, type Label, type ParseSettings, type Piece, type Skipped } from './chunk.ts';
import { commonest, type DroppedTemplates } from './wikitext/dropped-templates.ts';

export interface ParsedChunk {
  /**
   * UTF-8: a paragraph a line, and a blank line after each document. It lacks a final newline only where a
   * paragraph of plain text goes on in the next chunk. It may share the chunk's memory.
   */
  text: Uint8Array;
  /** How many start in this chunk. */
  documents: number;
  /** One for each of those documents. */
  labels: Label[];
  skipped: Skipped;
  droppedTemplates?: DroppedTemplates;
}

/** What is written for the first and for the second line end after a word, and at the end of the text. */
const LAYOUTS = {
  documents: ['\n', '\n', ''],
  wrapped: [' ', '\n', '\n'],
  paragraphs: ['\n', '', '\n'],
} as const;

const SPACE = 0x20;
const RETURN = 0x0d;
const SEPARATORS = { '\n': Buffer.from('\n'), ' ': Buffer.from(' ') };
const NO_LABEL: Label = {};

export const withPlainLineEnds = (bytes: Buffer): Buffer =>
  bytes.includes(RETURN) ? Buffer.from(bytes.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1') : bytes;

/** Gathers the text of a chunk's documents, and counts what is left out. */
export class Collector {
  readonly #runs: Uint8Array[] = [];
  readonly #labels: Label[] = [];
  readonly #skipped: Skipped = {};
  readonly #droppedTemplates = new Map<string, number>();

  constructor(
    readonly settings: ParseSettings,
    private readonly limit: number,
  ) {}

  get isFull(): boolean {
    return this.#labels.length >= this.limit;
  }

  skip(reason: string, count = 1): void {
    addSkipped(this.#skipped, { [reason]: count });
  }

  dropTemplate(name: string): void {
    this.#droppedTemplates.set(name, (this.#droppedTemplates.get(name) ?? 0) + 1);
  }

  /** Stops the run for a fault that follows the bytes `before` in a piece or, if asked to go on, counts it. */
  fault(piece: Piece, before: Uint8Array, problem: string, reason: string): void {
    if (!this.settings.skipErrors)
      throw inputError(piece.file, piece.line && piece.line + countNewlines(before), problem);
    this.skip(reason);
  }

  /** Whether the document at `start` to `end` of a piece is UTF-8; it is a fault if not. */
  decodes(piece: Piece, bytes: Buffer, start: number, end: number): boolean {
    if (isUtf8(bytes.subarray(start, end))) return true;
    const before = bytes.subarray(0, start + findUndecodableLine(bytes.subarray(start, end)));
    this.fault(piece, before, NOT_UTF8, 'damaged documents');
    return false;
  }

  /** Adds one document, whose lines are its paragraphs. */
  addDocument(text: string | Uint8Array, label: Label = NO_LABEL): void {
    const before = this.#labels.length;
    const bytes = typeof text === 'string' ? Buffer.from(text) : asBuffer(text);
    // Crawled text holds stray NULs, which would make what is extracted from it a binary file.
    const clean = bytes.includes(0) ? Buffer.from(bytes.map((byte) => byte || SPACE)) : bytes;
    this.addLines(clean, 'paragraphs', { label });
    if (this.#labels.length === before) this.skip('empty documents');
  }

  /** Adds valid UTF-8 without decoding it. Text that is already tidy is not even copied. */
  addLines(
    written: Buffer,
    layout: keyof typeof LAYOUTS,
    { breaks, goesOn, label = NO_LABEL }: Pick<Piece, 'breaks' | 'goesOn' | 'label'>,
  ): void {
    const bytes = withPlainLineEnds(written);
    const marks = LAYOUTS[layout];
    let runStart = 0;
    /** Ends the run of bytes that are kept as they are, and puts `mark` in the place of `start` to `end`. */
    const replace = (start: number, end: number, mark: '' | ' ' | '\n'): void => {
      if (start > runStart) this.#runs.push(bytes.subarray(runStart, start));
      if (mark) this.#runs.push(SEPARATORS[mark]);
      runStart = end;
    };
    for (let start = 0; start < bytes.length; ) {
      const newline = bytes.indexOf(NEWLINE, start);
      const end = newline < 0 ? bytes.length : newline;
      let first = start;
      while (first < end && bytes[first] <= SPACE) first++;
      if (first < end) {
        if (breaks === undefined || (breaks === 2 && layout === 'documents')) {
          if (this.isFull) {
            replace(start, start, '');
            return;
          }
          this.#labels.push(label);
        }
        breaks = 0;
      } else if (start < end) {
        replace(start, end, '');
      }
      if (newline < 0) break;
      const mark = breaks === undefined || breaks === 2 ? '' : marks[breaks++];
      if (mark !== '\n') replace(end, end + 1, mark);
      start = end + 1;
    }
    replace(bytes.length, bytes.length, '');
    if (goesOn || breaks === undefined) return;
    for (const mark of marks.slice(breaks)) replace(bytes.length, bytes.length, mark);
  }

  result(): ParsedChunk {
    const text = this.#runs.length === 1 ? this.#runs[0] : Buffer.concat(this.#runs);
    const droppedTemplates = commonest(this.#droppedTemplates);
    return {
      text,
      documents: this.#labels.length,
      labels: this.#labels,
      skipped: this.#skipped,
      droppedTemplates,
    };
  }
}
