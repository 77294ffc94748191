// A fastText model: its settings, its dictionary, then a matrix with a row for each word and n-gram bucket.
import { fileError } from '../../base/errors.ts';
import { allocateRows } from '../rows.ts';
import type { VectorTable } from '../table.ts';
import { MAX_WORD_BYTES, type Source } from './builder.ts';
import { Cursor } from './cursor.ts';
import { binaryBuilder, copyFloats } from './read-binary.ts';

export const FASTTEXT_MAGIC = 793712314;
const NEWEST_VERSION = 12;
const SUPERVISED = 3;
/** The settings and the dictionary's own header. */
const HEADER_BYTES = 92;
/** After an entry's word: a zero byte, a 64-bit count, and whether it is a label. */
const ENTRY_TAIL_BYTES = 10;
/** Whether the matrix is quantised, then its two sizes. */
const MATRIX_HEADER_BYTES = 17;
const END_OF_SENTENCE = Buffer.from('</s>');

function readSettings(view: DataView) {
  const field = (index: number): number => view.getInt32(4 * index, true);
  const version = field(1);
  return {
    isReadable: field(0) === FASTTEXT_MAGIC && version <= NEWEST_VERSION,
    dimensions: field(2),
    buckets: field(10),
    shortest: field(11),
    // Version 11 stored a length for classifiers, and did not use it.
    longest: version === 11 && field(9) === SUPERVISED ? 0 : field(12),
    entries: field(16),
    words: field(17),
    isPruned: view.getBigInt64(84, true) >= 0,
  };
}

/** The buckets of a word's character n-grams, hashed as fastText does: FNV-1a over signed bytes. */
function bucketsOf(word: Buffer, { buckets, shortest, longest }: ReturnType<typeof readSettings>): number[] {
  if (buckets === 0 || word.equals(END_OF_SENTENCE)) return [];
  const bytes = Int8Array.of(0x3c, ...word, 0x3e);
  const continues = (at: number): boolean => (bytes[at] & 0xc0) === 0x80;
  const found: number[] = [];
  for (let start = 0; start < bytes.length; start++) {
    if (continues(start)) continue;
    let hash = 0x811c9dc5;
    for (let end = start, letters = 1; end < bytes.length && letters <= longest; letters++) {
      do hash = Math.imul(hash ^ bytes[end++], 0x01000193);
      while (end < bytes.length && continues(end));
      const isBracketAlone = letters === 1 && (start === 0 || end === bytes.length);
      if (letters >= shortest && !isBracketAlone) found.push((hash >>> 0) % buckets);
    }
  }
  return found;
}

/** A word's vector is the mean of its own row and its n-grams' rows, as in the model's .vec file. */
export async function readFastTextModel(source: Source): Promise<VectorTable> {
  const cursor = new Cursor(source.bytes);
  const fault = (problem: string): Error => fileError(source.name, problem);
  const need = async (length: number, place: string): Promise<void> => {
    if (!(await cursor.fill(length))) throw fault(`the fastText model is cut short in ${place}.`);
  };
  await need(HEADER_BYTES, 'its header');
  const settings = readSettings(cursor.view);
  const { dimensions, buckets } = settings;
  const unsupported = 'Use its .vec file, or "fasttext print-word-vectors".';
  if (!settings.isReadable) throw fault(`this is not a fastText model of version 11 or 12. ${unsupported}`);
  const builder = await binaryBuilder(source, { dimensions, rows: settings.words });
  const kept = Math.min(settings.words, source.limit ?? settings.words);
  cursor.at = HEADER_BYTES;

  const words: Buffer[] = [];
  const counts: number[] = [];
  for (let entry = 0; entry < settings.entries; entry++) {
    if (cursor.available < MAX_WORD_BYTES) await cursor.fill(MAX_WORD_BYTES);
    const end = cursor.bytes.indexOf(0, cursor.at);
    if (end < 0 || end + ENTRY_TAIL_BYTES > cursor.bytes.length) {
      throw fault(`the fastText model is cut short in word ${entry + 1}.`);
    }
    words.push(Buffer.from(cursor.bytes.subarray(cursor.at, end)));
    counts.push(Number(cursor.view.getBigInt64(end + 1, true)));
    cursor.at = end + ENTRY_TAIL_BYTES;
  }

  await need(MATRIX_HEADER_BYTES, 'its matrix');
  if (settings.isPruned || cursor.bytes[cursor.at])
    throw fault(`this fastText model is quantised. ${unsupported}`);
  const [height, width] = [1, 9].map((offset) => Number(cursor.view.getBigInt64(cursor.at + offset, true)));
  if (
    height !== settings.words + buckets ||
    width !== dimensions ||
    buckets < 0 ||
    words.length < settings.words
  ) {
    throw fault("the fastText model's matrix does not match its header. Copy the file again.");
  }
  cursor.at += MATRIX_HEADER_BYTES;
  const { rows } = builder;
  const ngrams = allocateRows(source.name, buckets, dimensions);
  for (let row = 0; row < height; row++) {
    if (cursor.available < 4 * dimensions) await need(4 * dimensions, `row ${row + 1} of its matrix`);
    const [target, index] = row < settings.words ? [rows, row] : [ngrams, row - settings.words];
    if (target === rows && row >= kept) cursor.at += 4 * dimensions;
    else if (!copyFloats(cursor, target, index * dimensions, dimensions, true)) {
      throw fault(`row ${row + 1}: the vector holds NaN or infinity.`);
    }
  }

  for (const [row, word] of words.slice(0, kept).entries()) {
    builder.addWord(word, 0, word.length);
    const vector = rows.subarray(row * dimensions, (row + 1) * dimensions);
    const own = bucketsOf(word, settings);
    for (const bucket of own) {
      for (let index = 0; index < dimensions; index++) vector[index] += ngrams[bucket * dimensions + index];
    }
    for (let index = 0; index < dimensions; index++) vector[index] /= own.length + 1;
  }
  return builder.finish(Float64Array.from(counts.slice(0, kept)));
}
