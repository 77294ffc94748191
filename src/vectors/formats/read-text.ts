// word2vec text, fastText .vec, GloVe and Semantic Vectors text: a word and its numbers on each line.

import { fileError, inputError } from '../../base/errors.ts';
import { NEWLINE } from '../../io/bytes.ts';
import { toUtf8 } from '../../io/encoding.ts';
import { MAX_DIMENSIONS } from '../rows.ts';
import type { VectorTable } from '../table.ts';
import { isUsable, type Source, TableBuilder } from './builder.ts';
import { Cursor } from './cursor.ts';
import { DECIMAL, readDecimals } from './decimal.ts';
import { isSemanticVectorsHeader, semanticVectorsHeader, word2vecHeader } from './headers.ts';

const RETURN = 0x0d;
const SPACE = 0x20;
const TAB = 0x09;
const BAR = 0x7c;
const MAX_LINE_BYTES = 64 * MAX_DIMENSIONS;
const MEANT_AS_NUMBER = /^[-+]?(?:nan|inf(?:inity)?|\d+,\d+(?:e[-+]?\d+)?)$/i;

const isLineEnd = (byte: number): boolean => byte === NEWLINE || byte === RETURN;
const isBlank = (byte: number): boolean => byte === SPACE || byte === TAB;
const isNumeric = (field: string): boolean => DECIMAL.test(field) || MEANT_AS_NUMBER.test(field);
/** Lines are handled as Latin-1, in which a character's place is its byte's place. */
const shown = (text: string): string => Buffer.from(text.slice(0, 60), 'latin1').toString();

function splitFields(line: string, separator: number): { fields: RegExpExecArray[]; numbers: number } {
  const fields = [...line.matchAll(separator === BAR ? /[^|]+/g : /[^ \t]+/g)];
  const lastWord = fields.findLastIndex(([field]) => !isNumeric(field.trim()));
  return { fields, numbers: fields.length - 1 - Math.max(0, lastWord) };
}

/** Two numbers in a row are the rest of another vector, not parts of a word. */
const holdsNumbers = (parts: RegExpExecArray[]): boolean =>
  parts.some(([part], index) => index > 1 && isNumeric(part) && isNumeric(parts[index - 1][0]));

/** A matrix with no words would pass for GloVe, less its first column. Whole numbers may well be names. */
function lacksWords({ words }: VectorTable): boolean {
  let fractions = 0;
  for (const word of words) {
    if (!DECIMAL.test(word)) return false;
    if (word.includes('.')) fractions++;
  }
  return fractions > 1;
}

class TextParser {
  builder?: TableBuilder;
  line = 1;
  #separator = SPACE;

  constructor(
    private readonly source: Source,
    private readonly mayHaveHeader: boolean,
  ) {}

  /** Takes the lines from `start` to `end`, the last of them with its line break. */
  parse(bytes: Buffer, start: number, end: number): void {
    for (let at = start; at < end && !this.builder?.isFull; at++, this.line++) {
      const lineStart = at;
      at = this.builder ? this.#readPlainRow(this.builder, bytes, at) : -1;
      if (at < 0) {
        for (at = lineStart; !isLineEnd(bytes[at]); ) at++;
        this.#readAnyLine(bytes.subarray(lineStart, at));
      }
      if (bytes[at] === RETURN && bytes[at + 1] === NEWLINE) at++;
    }
  }

  /** Returns the place of the line break, or -1 if the row needs a closer look. */
  #readPlainRow(builder: TableBuilder, bytes: Buffer, start: number): number {
    const { rows, count, dimensions } = builder;
    let wordEnd = start;
    while (bytes[wordEnd] > SPACE && bytes[wordEnd] !== this.#separator) wordEnd++;
    if (wordEnd === start) return -1;
    let at = readDecimals(bytes, wordEnd, this.#separator, rows, count * dimensions, dimensions);
    if (at < 0) return -1;
    while (isBlank(bytes[at])) at++;
    if (!isLineEnd(bytes[at])) return -1;
    builder.line = this.line;
    builder.addWord(bytes, start, wordEnd);
    return at;
  }

  #readAnyLine(bytes: Buffer): void {
    if (bytes.every(isBlank)) return;
    const line = bytes.toString('latin1');
    if (!this.builder && this.#readHeader(line)) return;
    const { fields, numbers } = splitFields(line, this.#separator);
    if (!this.builder && numbers === 0) {
      const wanted = 'a word and its numbers, with spaces between, or a header such as "50000 100"';
      const problem = `these are not word vectors: wanted ${wanted}, found "${shown(line)}".`;
      throw inputError(this.source.name, this.line, problem);
    }
    const isAllNumbers =
      this.#separator !== BAR && isBlank(bytes[0]) && fields.every(([field]) => isNumeric(field));
    // With no width to go by, a first number may as well be the word of an indented row.
    this.builder ??= new TableBuilder(
      this.source,
      isAllNumbers && this.source.repair ? fields.length : numbers,
    );
    const { builder } = this;
    const { dimensions, count, rows } = builder;
    builder.line = this.line;
    if (isAllNumbers && fields.length === dimensions) {
      builder.skipBlankWord();
      return;
    }
    // A word may hold spaces, so the numbers are counted from the right.
    const values = fields.slice(-dimensions);
    if (fields.length <= dimensions || numbers > dimensions) {
      const origin =
        builder.promised === undefined && this.#separator !== BAR ? 'row 1 has' : 'the header says';
      const found = `found ${Math.max(numbers, 0)} after "${shown(fields[0]?.[0] ?? line)}"`;
      throw builder.fault(
        `wanted ${dimensions} numbers, as ${origin}, and ${found}. The line is cut or damaged.`,
      );
    }
    for (const [index, [field]] of values.entries()) {
      if (!DECIMAL.test(field.trim()) || !isUsable(Number(field))) {
        const place = `number ${index + 1} of ${dimensions} of "${shown(fields[0][0])}" is "${shown(field)}"`;
        throw builder.fault(`${place}. Wanted a finite number such as -0.25.`);
      }
      rows[count * dimensions + index] = Number(field);
    }
    const parts = fields.slice(0, -dimensions);
    if (holdsNumbers(parts)) {
      const problem = `there are more numbers after "${shown(fields[0][0])}" than the last ${dimensions}.`;
      throw builder.fault(`${problem} A line break is missing, or the line is damaged.`);
    }
    const last = parts[parts.length - 1];
    const wordEnd = last.index + last[0].length;
    if (this.#separator !== BAR && line.slice(fields[0].index, wordEnd).includes('\t'))
      throw builder.fault(
        `there is a column of text after "${shown(fields[0][0])}". Keep only the word and its numbers.`,
      );
    builder.addWord(bytes, fields[0].index, wordEnd);
  }

  #readHeader(line: string): boolean {
    if (!this.mayHaveHeader) return false;
    const hasBars = isSemanticVectorsHeader(line);
    const header = hasBars ? semanticVectorsHeader(line, this.source.name) : word2vecHeader(line);
    if (hasBars) this.#separator = BAR;
    if (header) this.builder = new TableBuilder(this.source, header.dimensions, header.rows);
    return header !== undefined;
  }
}

/** Where the last whole line ends. A carriage return at the very end may be half of a line break. */
function endOfLines({ bytes, at }: Cursor): number {
  const end = bytes.lastIndexOf(NEWLINE) + 1;
  return end > at ? end : Math.max(at, bytes.subarray(0, -1).lastIndexOf(RETURN) + 1);
}

export async function readTextVectors(source: Source, mayHaveHeader = true): Promise<VectorTable> {
  const cursor = new Cursor(toUtf8(source.bytes, source.name, source.encoding));
  const parser = new TextParser(source, mayHaveHeader);
  while (!parser.builder?.isFull && (await cursor.fill(cursor.available + 1))) {
    const end = endOfLines(cursor);
    parser.parse(cursor.bytes, cursor.at, end);
    cursor.at = end;
    if (cursor.available > MAX_LINE_BYTES) {
      throw inputError(source.name, parser.line, 'this line is too long to be a vector. Check the format.');
    }
  }
  const rest = Buffer.concat([cursor.bytes.subarray(cursor.at), Buffer.of(NEWLINE)]);
  parser.parse(rest, 0, rest.length);
  if (!parser.builder) throw fileError(source.name, 'the file is empty. Check the path.');
  const table = parser.builder.finish();
  if (mayHaveHeader && parser.builder.promised === undefined && lacksWords(table)) {
    const advice =
      "Put each word before its numbers, or give `from: 'glove'` if the first numbers are the words.";
    throw fileError(source.name, `every line opens with a number, not a word. ${advice}`);
  }
  return table;
}
