import { isUtf8 } from 'node:buffer';
import { fileError, type HalvecError, inputError } from '../../base/errors.ts';
import type { ByteStream } from '../../io/bytes.ts';
import { NOT_UTF8 } from '../../io/encoding.ts';
import { allocateRows } from '../rows.ts';
import { inMemory, selectRows, VectorTable } from '../table.ts';

/** A foreign file being read. */
export interface Source {
  name: string;
  bytes: ByteStream;
  encoding?: string;
  repair?: boolean;
  /** A reader may stop after this many rows. */
  limit?: number;
}

export const MAX_WORD_BYTES = 2 ** 16;
const FIRST_CAPACITY = 1024;

export const isUsable = (value: number): boolean => Math.abs(Math.fround(value)) < Number.POSITIVE_INFINITY;

function grown<A extends Uint8Array | Uint32Array | Float32Array>(old: A, larger: A): A {
  larger.set(old);
  return larger;
}

/** Gathers a table row by row, and makes the checks that every format needs. */
export class TableBuilder {
  /** Whole rows so far. */
  count = 0;
  /** The reader puts the next row's numbers here, from `count * dimensions` on, and then calls `addWord`. */
  rows: Float32Array;
  /** The line being read, in a text format. */
  line?: number;
  /** Turns a word in the file's encoding into UTF-8. */
  transcode?: (word: Buffer) => Buffer;
  #skipped = 0;
  #bytes = new Uint8Array(2 * MAX_WORD_BYTES);
  #offsets = new Uint32Array(FIRST_CAPACITY);

  constructor(
    private readonly source: Source,
    readonly dimensions: number,
    /** The rows that a header announced. */
    readonly promised?: number,
  ) {
    const capacity = Math.min(promised ?? FIRST_CAPACITY, source.limit ?? Number.POSITIVE_INFINITY);
    this.rows = allocateRows(source.name, capacity + 1, dimensions);
  }

  get isFull(): boolean {
    return this.count === this.source.limit;
  }

  /** A fault in the row being read. */
  fault(problem: string): HalvecError {
    return inputError(this.source.name, this.line, `row ${this.count + this.#skipped + 1}: ${problem}`);
  }

  /** Passes over a row whose word is a space, which the format cannot tell from its separator. */
  skipBlankWord(): void {
    if (!this.source.repair)
      throw this.fault('the word is a space, or missing. Give `repair` to skip this row.');
    this.#checkPromise();
    this.#skipped++;
  }

  addWord(bytes: Buffer, start: number, end: number): void {
    this.#checkPromise();
    if (end === start) throw this.fault('the word is missing.');
    if (end - start > MAX_WORD_BYTES) throw this.fault(`the word is longer than ${MAX_WORD_BYTES} bytes.`);
    if (this.#copyWord(bytes, start, end) >= 0x80) {
      const word = this.#asUtf8(bytes.subarray(start, end));
      this.#copyWord(word, 0, word.length);
    }
    this.count++;
    if (this.count + 1 === this.#offsets.length)
      this.#offsets = grown(this.#offsets, new Uint32Array(4 * this.count));
    if (this.count * this.dimensions === this.rows.length) {
      this.rows = grown(this.rows, allocateRows(this.source.name, 2 * this.count, this.dimensions));
    }
  }

  finish(frequencies?: Float64Array): VectorTable {
    const { count, dimensions, promised = count, source } = this;
    const rowsRead = count + this.#skipped;
    if (rowsRead < promised && !this.isFull) {
      const advice = 'It is cut short, or its header is wrong.';
      const problem = `the header promises ${promised} rows, and the file ends after row ${rowsRead}. ${advice}`;
      throw fileError(source.name, problem);
    }
    if (count === 0) throw fileError(source.name, 'the file holds no vectors.');
    const words = { bytes: this.#bytes, offsets: this.#offsets.subarray(0, count + 1) };
    const rows = this.rows.subarray(0, count * dimensions);
    return withoutRepeats(new VectorTable({ words, dimensions, rows, frequencies }), source);
  }

  #checkPromise(): void {
    if (this.count + this.#skipped === this.promised)
      throw this.fault(`the header promises only ${this.promised} rows. Correct the header.`);
  }

  /** Returns the union of the word's bits. */
  #copyWord(bytes: Uint8Array, start: number, end: number): number {
    let next = this.#offsets[this.count];
    if (next + end - start > this.#bytes.length) {
      this.#bytes = grown(this.#bytes, new Uint8Array(2 * (next + end - start)));
    }
    const target = this.#bytes;
    let bits = 0;
    for (let at = start; at < end; at++) {
      bits |= bytes[at];
      target[next++] = bytes[at];
    }
    this.#offsets[this.count + 1] = next;
    return bits;
  }

  #asUtf8(written: Buffer): Buffer {
    const word = this.transcode?.(written) ?? written;
    if (isUtf8(word)) return word;
    if (this.source.repair) return Buffer.from(word.toString());
    const repair = 'If the word was cut inside a letter, `repair` keeps it as shown.';
    throw this.fault(`"${word.toString().slice(0, 60)}": ${NOT_UTF8} ${repair}`);
  }
}

function withoutRepeats(table: VectorTable, { name, repair }: Source): VectorTable {
  const { words, size } = table;
  if (words.index.reduce((distinct, slot) => distinct + Math.sign(slot), 0) === size) return table;
  const kept: number[] = [];
  for (let row = 0; row < size; row++) {
    const first = words.indexOfRow(words, row);
    if (first === row) kept.push(row);
    else if (!repair) {
      const problem = `"${words.at(row)}" is already on row ${first + 1}. Give \`repair\` to keep the first.`;
      throw fileError(name, `row ${row + 1}: ${problem}`);
    }
  }
  return inMemory(selectRows(table, kept));
}
