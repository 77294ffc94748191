// NumPy's array file, with the words in a text file of their own. nlpnet's pair of files is one case of it.

import { fileError } from '../../base/errors.ts';
import { startsWith } from '../../io/bytes.ts';
import { PADDING_WORDS, type VectorTable } from '../table.ts';
import { isUsable, type Source, TableBuilder } from './builder.ts';
import { Cursor } from './cursor.ts';
import { readRowWords } from './word-files.ts';

export const NPY_SIGNATURE = '\x93NUMPY';
const MAX_HEADER_BYTES = 2 ** 16;

function halfToNumber(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return Number.NaN;
  const size = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits >> 15 ? -size : size;
}

function floatAt(view: DataView, at: number, width: number, isLittleEndian: boolean): number {
  if (width === 4) return view.getFloat32(at, isLittleEndian);
  return width === 8 ? view.getFloat64(at, isLittleEndian) : halfToNumber(view.getUint16(at, isLittleEndian));
}

async function readHeader(cursor: Cursor, name: string) {
  await cursor.fill(MAX_HEADER_BYTES);
  const { bytes } = cursor;
  if (bytes.length < 12 || !startsWith(bytes, NPY_SIGNATURE)) {
    throw fileError(name, 'this is not a whole NumPy .npy file.');
  }
  const lengthBytes = bytes[6] === 1 ? 2 : 4;
  cursor.at = 8 + lengthBytes + bytes.readUIntLE(8, lengthBytes);
  if (cursor.available < 0) throw fileError(name, 'the file is cut short in its header.');
  const header = bytes.toString('latin1', 8 + lengthBytes, cursor.at);
  const [, order, width] = /'descr':\s*'([<>])f([248])'/.exec(header) ?? [];
  const [, count, dimensions] = /'shape':\s*\((\d+)L?,\s*(\d+)L?,?\s*\)/.exec(header) ?? [];
  if (!width || !count) {
    throw fileError(name, `wanted a matrix of floats, found ${header.trim().slice(0, 120)}.`);
  }
  return {
    count: Number(count),
    dimensions: Number(dimensions),
    width: Number(width),
    isLittleEndian: order === '<',
    isByColumns: /'fortran_order':\s*True/.test(header),
  };
}

export async function readNpy(source: Source, wordFile: string | undefined): Promise<VectorTable> {
  const { name } = source;
  const cursor = new Cursor(source.bytes);
  const { count, dimensions, width, isLittleEndian, isByColumns } = await readHeader(cursor, name);
  if (!wordFile) throw fileError(name, 'a matrix needs its words, one a line. Name their file with `words`.');
  let words = await readRowWords(wordFile, source.encoding);
  if (source.repair && words.length < count) words = await readRowWords(wordFile, source.encoding, true);
  // nlpnet adds these words to a vocabulary that lacks them.
  if (name.toLowerCase().endsWith('-features.npy') && words.length + PADDING_WORDS.length === count)
    words.push(...PADDING_WORDS);
  if (words.length !== count) {
    const problem = `it has ${count} rows, and ${wordFile} has ${words.length} words. Give the right file with \`words\`.`;
    throw fileError(name, problem);
  }
  const builder = new TableBuilder({ ...source, limit: undefined }, dimensions, count);
  const { rows } = builder;
  const total = count * dimensions;
  const placeOf = (index: number): number =>
    isByColumns ? (index % count) * dimensions + Math.floor(index / count) : index;
  const fault = (index: number, problem: string): Error =>
    fileError(name, `row ${Math.floor(placeOf(index) / dimensions) + 1}: ${problem}`);
  const copyAvailable = (first: number): number => {
    const { view, at } = cursor;
    const length = Math.min(total - first, Math.floor(cursor.available / width));
    for (let index = 0; index < length; index++) {
      const value = floatAt(view, at + index * width, width, isLittleEndian);
      if (!isUsable(value)) throw fault(first + index, 'the vector holds NaN or infinity.');
      rows[placeOf(first + index)] = value;
    }
    cursor.at += length * width;
    return length;
  };
  for (let index = 0; index < total; index += copyAvailable(index)) {
    if (!(await cursor.fill(width))) throw fault(index, 'the file is cut short here.');
  }
  if (await cursor.fill(1)) throw fileError(name, `there is more than the ${count} rows of its header.`);
  for (const word of words) builder.addWord(Buffer.from(word), 0, Buffer.byteLength(word));
  return builder.finish();
}
