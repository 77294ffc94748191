import { writeFileSync } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { ArrayType, TypedArray } from '../base/arrays.ts';
import { explainSystemError } from '../base/errors.ts';
import { ContainerFile, type StreamedArray, writeContainer } from '../io/container-file.ts';
import { Quantiser } from '../kernels/quantiser.ts';
import { readLabels, VECTOR_FORMAT, type VectorMeta } from './layout.ts';
import { quantisedRows, stepsOf } from './quantised-rows.ts';
import { allocateRows, type Rows, rowsExcept, zeroRowsIn } from './rows.ts';
import { selectLabels, type VectorLabels, VectorTable } from './table.ts';
import { WordList } from './word-list.ts';

/** The name of the vector file in a space. */
export const VECTOR_FILE_NAME = 'vectors.halvec';

/** A view of bytes ends at 4 GiB on Node 20, and a table need not. */
const VALUES_AT_ONCE = 2 ** 28;

export interface VectorFileContents extends VectorLabels {
  /** Blocks of whole rows, in order. Each is written before the next is asked for. */
  rows: Iterable<Float32Array> | AsyncIterable<Float32Array>;
}

/** A file with no name, which the system removes however the process ends. */
async function scratchFile(beside: string): Promise<FileHandle> {
  const [{ makeFolder }, { partialPath }] = await Promise.all([
    import('../io/atomic.ts'),
    import('../io/partial.ts'),
  ]);
  const path = await partialPath(beside);
  try {
    await makeFolder(dirname(path));
    const file = await open(path, 'w+');
    await rm(path);
    return file;
  } catch (error) {
    throw explainSystemError(error, beside);
  }
}

/** The runs of rows that lie between some others. */
function* runsBetween(block: Float32Array, dimensions: number, gaps: number[]): Generator<Float32Array> {
  let start = 0;
  for (const end of [...gaps, block.length / dimensions]) {
    yield block.subarray(start * dimensions, end * dimensions);
    start = end + 1;
  }
}

/**
 * Beside the rows goes their 8-bit copy, so that a first search reads a quarter as much. A row of zeros says nothing,
 * so its word is left out. With `quantize`, only that copy is kept. Returns how many words were written.
 */
export async function writeVectorFile(
  path: string,
  contents: VectorFileContents,
  { quantize = false } = {},
): Promise<number> {
  const { dimensions, text, abbreviations, settings } = contents;
  let labels = { ...contents, words: WordList.from(contents.words) };
  const meta: VectorMeta = { words: labels.words.length, dimensions, text, abbreviations, settings };
  const tiles = await scratchFile(path);
  async function* rows(): AsyncIterable<Float32Array> {
    const quantiser = new Quantiser(dimensions, (bytes) => writeFileSync(tiles.fd, bytes));
    const leftOut = new Set<number>();
    let count = 0;
    for await (const block of contents.rows) {
      const zeros = zeroRowsIn(block, dimensions);
      for (const row of zeros) leftOut.add(count + row);
      count += block.length / dimensions;
      for (const run of runsBetween(block, dimensions, zeros)) {
        quantiser.add(run);
        yield quantize ? stepsOf(run, dimensions) : run;
      }
    }
    quantiser.flush();
    if (count !== meta.words) throw new RangeError(`${meta.words} words for ${count} rows`);
    if (leftOut.size > 0) labels = { ...labels, ...selectLabels(labels, rowsExcept(count, leftOut)) };
    meta.words = labels.words.length;
  }
  /** An array that is known only once the rows are written. */
  const later = (type: ArrayType, make: () => TypedArray): StreamedArray => ({
    type,
    parts: {
      *[Symbol.iterator]() {
        yield make();
      },
    },
  });
  async function* keptTiles(): AsyncIterable<Uint8Array> {
    yield* tiles.createReadStream({ start: 0, highWaterMark: 2 ** 20 });
  }
  try {
    await writeContainer(path, VECTOR_FORMAT, meta, {
      [quantize ? 'steps' : 'rows']: { type: 'f32', parts: rows() },
      wordBytes: later('u8', () => labels.words.bytes),
      wordOffsets: later('u32', () => labels.words.offsets),
      wordIndex: later('u32', () => labels.words.index),
      ...(labels.frequencies && { frequencies: later('f64', () => labels.frequencies as Float64Array) }),
      ...(labels.unseen && { unseen: later('u8', () => labels.unseen as Uint8Array) }),
      tiles: { type: 'u8', parts: keptTiles() },
    });
  } finally {
    await tiles.close();
  }
  return meta.words;
}

/** A table whose rows stay on disk. It works for as long as the file is open. */
export function tableOnDisk(file: ContainerFile<VectorMeta>): VectorTable {
  const labels = readLabels(file, file.path);
  const { words, dimensions } = file.header.meta;
  const readTiles = (target: Uint8Array, offset: number) => file.readInto('tiles', target, offset);
  if (file.header.arrays.steps) {
    const rows = quantisedRows(file.path, dimensions, file.array('steps', 'f32'), readTiles);
    return new VectorTable({ ...labels, rows });
  }
  const rows: Rows = {
    count: words,
    dimensions,
    hasNoZeroRow: file.header.version >= 2,
    read(start, end) {
      const values = allocateRows(file.path, end - start, dimensions);
      for (let at = 0; at < values.length; at += VALUES_AT_ONCE) {
        file.readInto('rows', values.subarray(at, at + VALUES_AT_ONCE), start * dimensions + at);
      }
      return values;
    },
    readTiles: file.header.arrays.tiles && readTiles,
  };
  return new VectorTable({ ...labels, rows });
}

/** Lends `use` the table of a vector file, with its rows on disk. */
export async function withVectorFile<Result>(
  path: string,
  use: (table: VectorTable) => Result | Promise<Result>,
): Promise<Result> {
  const file = new ContainerFile<VectorMeta>(path, VECTOR_FORMAT);
  try {
    return await use(tableOnDisk(file));
  } finally {
    file.close();
  }
}
