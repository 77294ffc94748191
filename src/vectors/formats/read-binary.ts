// word2vec binary and Semantic Vectors binary: a header, then a word and its 32-bit floats for each row.

import { areFinite } from '../../base/arrays.ts';
import { inputError, UsageError } from '../../base/errors.ts';
import { NEWLINE } from '../../io/bytes.ts';
import type { VectorTable } from '../table.ts';
import { MAX_WORD_BYTES, type Source, TableBuilder } from './builder.ts';
import { Cursor } from './cursor.ts';
import { type Header, semanticVectorsHeader, word2vecHeader } from './headers.ts';

const SPACE = 0x20;
const HEADER_BYTES = 256;
const CUT_SHORT = 'the file ends inside this row. It is cut short, or its header is wrong.';

/** Where a word lies, and where the numbers after it begin. */
type WordFinder = (bytes: Buffer, at: number) => [start: number, end: number, numbers: number];

/** A builder for a format whose words lie among binary data, and so are decoded one by one. */
export async function binaryBuilder(source: Source, { dimensions, rows }: Header): Promise<TableBuilder> {
  const builder = new TableBuilder(source, dimensions, rows);
  const { encoding = 'utf-8' } = source;
  if (/^utf-?8$/i.test(encoding)) return builder;
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(encoding)) throw new UsageError(`"${encoding}" is not a known encoding.`);
  builder.transcode = (word) => Buffer.from(iconv.decode(word, encoding));
  return builder;
}

/** Copies `count` floats from the cursor to `target`. Returns whether all of them are finite. */
export function copyFloats(
  cursor: Cursor,
  target: Float32Array,
  first: number,
  count: number,
  isLittleEndian: boolean,
): boolean {
  const offset = target.byteOffset + 4 * first;
  const bytes = Buffer.from(target.buffer, offset, 4 * count);
  bytes.set(cursor.bytes.subarray(cursor.at, cursor.at + bytes.length));
  cursor.at += bytes.length;
  if (!isLittleEndian) bytes.swap32();
  return areFinite(target.subarray(first, first + count));
}

async function readRecords(
  cursor: Cursor,
  builder: TableBuilder,
  findWord: WordFinder,
  { isLittleEndian, isSpaced }: { isLittleEndian: boolean; isSpaced: boolean },
): Promise<VectorTable> {
  const { dimensions } = builder;
  const longest = MAX_WORD_BYTES + 4 * dimensions + 8;
  while (!builder.isFull) {
    if (cursor.available < longest && !cursor.hasEnded) await cursor.fill(longest);
    const { bytes } = cursor;
    const [start, end, numbers] = findWord(bytes, cursor.at);
    if (start >= bytes.length && end === start) break;
    if (numbers + 4 * dimensions > bytes.length) throw builder.fault(CUT_SHORT);
    cursor.at = numbers;
    if (!copyFloats(cursor, builder.rows, builder.count * dimensions, dimensions, isLittleEndian)) {
      throw builder.fault(
        `the vector of "${bytes.toString('utf8', start, Math.min(end, start + 60))}" holds NaN or infinity.`,
      );
    }
    if (isSpaced && bytes[start] === SPACE) builder.skipBlankWord();
    else builder.addWord(bytes, start, end);
  }
  return builder.finish();
}

export async function readWord2vecBinary(source: Source): Promise<VectorTable> {
  const cursor = new Cursor(source.bytes);
  await cursor.fill(HEADER_BYTES);
  cursor.at = cursor.bytes.subarray(0, HEADER_BYTES).indexOf(NEWLINE) + 1;
  const header = word2vecHeader(cursor.bytes.toString('latin1', 0, cursor.at));
  if (!header) throw inputError(source.name, 1, 'wanted the header of word2vec binary, such as "50000 100".');
  const builder = await binaryBuilder(source, header);
  const findWord: WordFinder = (bytes, at) => {
    // The original tool ends each row with a line break, and gensim does not.
    const start = bytes[at] === NEWLINE ? at + 1 : at;
    if (bytes[start] === SPACE && bytes[start + 1] === SPACE) return [start, start + 1, start + 2];
    let end = start;
    while (end < bytes.length && bytes[end] !== SPACE && bytes[end] !== NEWLINE && bytes[end] !== 0) end++;
    if (end < bytes.length && bytes[end] !== SPACE) {
      throw builder.fault(
        `no word begins here. Check that the vectors have ${header.dimensions} dimensions.`,
      );
    }
    return [start, end, end + 1];
  };
  return readRecords(cursor, builder, findWord, { isLittleEndian: true, isSpaced: true });
}

/** Lucene's string: its length, seven bits a byte and lowest first, then UTF-8. */
const findLuceneString: WordFinder = (bytes, at) => {
  let start = at;
  let length = 0;
  for (let weight = 1; start < bytes.length && start < at + 5; weight *= 128) {
    length += (bytes[start] & 0x7f) * weight;
    if (bytes[start++] < 0x80) break;
  }
  return [start, start + length, start + length];
};

export async function readSemanticVectorsBinary(source: Source): Promise<VectorTable> {
  const cursor = new Cursor(source.bytes);
  await cursor.fill(HEADER_BYTES);
  const [start, end] = findLuceneString(cursor.bytes, 0);
  const header = semanticVectorsHeader(cursor.bytes.toString('latin1', start, end), source.name);
  cursor.at = end;
  return readRecords(cursor, await binaryBuilder(source, header), findLuceneString, {
    isLittleEndian: false,
    isSpaced: false,
  });
}
