import { checkFormat } from '../io/container.ts';
import { type ContainerFile, writeContainer } from '../io/container-file.ts';
import { readLabels, VECTOR_FORMAT, type VectorMeta } from './layout.ts';
import type { Rows } from './rows.ts';
import { type VectorLabels, VectorTable } from './table.ts';
import { WordList } from './word-list.ts';

/** The name of the vector file in a space. */
export const VECTOR_FILE_NAME = 'vectors.halvec';

export interface VectorFileContents extends VectorLabels {
  /** Blocks of whole rows, in order. Each is written before the next is asked for. */
  rows: Iterable<Float32Array> | AsyncIterable<Float32Array>;
}

export function writeVectorFile(path: string, contents: VectorFileContents): Promise<void> {
  const { dimensions, frequencies, unseen, text, settings } = contents;
  const words = WordList.from(contents.words);
  const meta: VectorMeta = { words: words.length, dimensions, text, settings };
  return writeContainer(path, VECTOR_FORMAT, meta, {
    wordBytes: words.bytes,
    wordOffsets: words.offsets,
    wordIndex: words.index,
    ...(frequencies && { frequencies }),
    ...(unseen && { unseen }),
    rows: { type: 'f32', length: words.length * dimensions, parts: contents.rows },
  });
}

/** A table whose rows stay on disk. It works for as long as the file is open. */
export function tableOnDisk(file: ContainerFile<VectorMeta>): VectorTable {
  checkFormat(file.header, VECTOR_FORMAT, file.path);
  const { words, dimensions } = file.header.meta;
  const rows: Rows = {
    count: words,
    dimensions,
    read: (start, end) => file.array('rows', 'f32', start * dimensions, end * dimensions),
    readInto: (target, start) => file.readInto('rows', target, start * dimensions),
  };
  return new VectorTable({ ...readLabels(file, file.path), rows });
}
