import { closeSync, openSync, readSync, statSync } from 'node:fs';
import {
  type AsyncBuffer,
  type ParquetReadOptions,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { fileError } from '../../base/errors.ts';
import { DamageError } from '../../io/compression/damage.ts';
import { wholeInMemory } from '../archives/in-memory.ts';
import { type LoosePiece, MAX_DOCUMENT_BYTES } from '../chunk.ts';
import { TOO_LARGE } from '../cut.ts';
import type { Reading, StoredFile } from '../stored-file.ts';
import { NO_TEXT_FIELD } from '../summary.ts';
import { DEFAULT_TEXT_FIELD, type Fields, labelOf, languageOf, noColumn, paragraphsAt } from './record.ts';

const [SPACE, LINE_END] = [Buffer.from(' '), Buffer.from('\n')];
/** The text goes to the workers as the bytes that it is stored in. */
const UNDECODED = { stringFromBytes: (bytes: Uint8Array) => bytes };

const joined = (texts: Uint8Array[], separator: Uint8Array): Uint8Array =>
  texts.length === 1 ? texts[0] : Buffer.concat(texts.flatMap((text) => [separator, text]).slice(1));

/** A range that a corrupt index makes up reads as empty: hyparquet reads ahead, and would leave an error unhandled. */
function fileOnDisk(path: string): AsyncBuffer {
  const byteLength = statSync(path).size;
  const slice = (start: number, end = byteLength): ArrayBuffer => {
    if (!(start >= 0 && start < end && end <= byteLength)) return new ArrayBuffer(0);
    const bytes = new Uint8Array(end - start);
    const descriptor = openSync(path, 'r');
    try {
      readSync(descriptor, bytes, { position: start });
    } finally {
      closeSync(descriptor);
    }
    return bytes.buffer;
  };
  return { byteLength, slice };
}

interface RowRange {
  rowStart: number;
  rowEnd: number;
}

/** Opens a file that has the column of `textField`. */
export async function openParquet(entry: StoredFile, textField: string) {
  const { name, path } = entry;
  const file = path ? fileOnDisk(path) : (await wholeInMemory(entry, 'Parquet')).buffer;
  const damage = (place: string) => (cause: unknown) => {
    throw new DamageError(`${name}: ${place} is missing or corrupt. Download or copy the file again.`, {
      cause,
    });
  };
  const { metadata, columns } = await parquetMetadataAsync(file)
    .then((metadata) => ({
      metadata,
      columns: parquetSchema(metadata).children.map(({ element }) => element),
    }))
    .catch(damage('the index at the end of this Parquet file'));
  const names = columns.map((column) => column.name);
  const textColumn = [textField, textField.split('.')[0]].find((column) => names.includes(column));
  if (textColumn === undefined) throw fileError(name, noColumn(textField, names));
  return {
    columns,
    textColumn,
    /** The groups of rows, in parts of at most `most`. */
    *ranges(most = Number.POSITIVE_INFINITY): Generator<RowRange> {
      let groupEnd = 0;
      for (const group of metadata.row_groups) {
        let rowStart = groupEnd;
        for (groupEnd += Number(group.num_rows); rowStart < groupEnd; rowStart += most)
          yield { rowStart, rowEnd: Math.min(groupEnd, rowStart + most) };
      }
    },
    /** A column at a time: of several that fail together, hyparquet would leave all but one unhandled. */
    read: (column: string, range: RowRange, parsers: ParquetReadOptions['parsers']): Promise<unknown[]> =>
      parquetReadObjects({
        file,
        metadata,
        ...range,
        columns: [column],
        compressors,
        utf8: false,
        parsers,
      }).then(
        (rows) => rows.map((row) => row[column]),
        damage(`the group of rows from ${range.rowStart + 1} on`),
      ),
  };
}

/** Reads a row group at a time, and of it only the columns for text, id and title. */
export async function* splitParquet(
  entry: StoredFile,
  { textField = DEFAULT_TEXT_FIELD, skip }: Reading,
): AsyncGenerator<LoosePiece> {
  const { name } = entry;
  const { columns, textColumn, ranges, read } = await openParquet(entry, textField);
  let language: string | undefined;
  for (const range of ranges()) {
    const { rowStart } = range;
    const wanted = [textColumn, 'id', 'doc_id', 'title', ...(rowStart === 0 ? ['url'] : [])];
    const rows: Fields[] = [];
    for (const { name: key } of columns.filter((column) => wanted.includes(column.name)))
      for (const [index, cell] of (await read(key, range, UNDECODED)).entries())
        rows[index] = Object.assign(rows[index] ?? {}, { [key]: cell });
    for (const [index, row] of rows.entries()) {
      if (rowStart + index === 0) language = languageOf(row);
      const texts = paragraphsAt(row, textField, (value) => value instanceof Uint8Array);
      if (texts.length === 0) {
        skip(NO_TEXT_FIELD);
        continue;
      }
      const place = `${name}, row ${rowStart + index + 1}`;
      const bytes = joined(
        texts.map((sentences) => joined(sentences, SPACE)),
        LINE_END,
      );
      if (bytes.length > MAX_DOCUMENT_BYTES) throw new DamageError(`${place}: ${TOO_LARGE}`);
      yield { piece: { file: place, format: 'document', language, label: labelOf(row) }, bytes };
    }
  }
}
