import { writeFileSync } from 'node:fs';
import { type FileHandle, mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { explainSystemError } from '../base/errors.ts';
import { type ContainerFile, writeContainer } from '../io/container-file.ts';
import { Quantiser, tileBytes } from '../kernels/quantiser.ts';
import { readLabels, VECTOR_FORMAT, type VectorMeta } from './layout.ts';
import { allocateRows, type Rows } from './rows.ts';
import { type VectorLabels, VectorTable } from './table.ts';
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
  const path = `${beside}.${crypto.randomUUID().slice(0, 8)}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(path, 'w+');
    await rm(path);
    return file;
  } catch (error) {
    throw explainSystemError(error, beside);
  }
}

/** Beside the rows goes their 8-bit copy, so that a first search reads a quarter as much. */
export async function writeVectorFile(path: string, contents: VectorFileContents): Promise<void> {
  const { dimensions, frequencies, unseen, text, settings } = contents;
  const words = WordList.from(contents.words);
  const meta: VectorMeta = { words: words.length, dimensions, text, settings };
  const tiles = await scratchFile(path);
  async function* rows(): AsyncIterable<Float32Array> {
    const quantiser = new Quantiser(dimensions, (bytes) => writeFileSync(tiles.fd, bytes));
    for await (const block of contents.rows) {
      quantiser.add(block);
      yield block;
    }
    quantiser.flush();
  }
  async function* keptTiles(): AsyncIterable<Uint8Array> {
    yield* tiles.createReadStream({ start: 0, highWaterMark: 2 ** 20 });
  }
  try {
    await writeContainer(path, VECTOR_FORMAT, meta, {
      wordBytes: words.bytes,
      wordOffsets: words.offsets,
      wordIndex: words.index,
      ...(frequencies && { frequencies }),
      ...(unseen && { unseen }),
      rows: { type: 'f32', length: words.length * dimensions, parts: rows() },
      tiles: { type: 'u8', length: tileBytes(words.length, dimensions), parts: keptTiles() },
    });
  } finally {
    await tiles.close();
  }
}

/** A table whose rows stay on disk. It works for as long as the file is open. */
export function tableOnDisk(file: ContainerFile<VectorMeta>): VectorTable {
  const labels = readLabels(file, file.path);
  const { words, dimensions } = file.header.meta;
  const rows: Rows = {
    count: words,
    dimensions,
    read(start, end) {
      const values = allocateRows(file.path, end - start, dimensions);
      for (let at = 0; at < values.length; at += VALUES_AT_ONCE) {
        file.readInto('rows', values.subarray(at, at + VALUES_AT_ONCE), start * dimensions + at);
      }
      return values;
    },
    readTiles: file.header.arrays.tiles && ((target, offset) => file.readInto('tiles', target, offset)),
  };
  return new VectorTable({ ...labels, rows });
}
