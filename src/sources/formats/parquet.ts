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
import { DEFAULT_TEXT_FIELD, type Fields, labelOf, languageOf, paragraphsAt } from './record.ts';

const [SPACE, LINE_END] = [Buffer.from(' '), Buffer.from('\n')];
/** The text goes to the workers as the bytes that it is stored in. */
const undecoded = { utf8: false, parsers: { stringFromBytes: (bytes: Uint8Array) => bytes } };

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

/** A column at a time: of several that fail together, hyparquet would leave all but one unhandled. */
async function readRows(
  range: Pick<ParquetReadOptions, 'file' | 'metadata' | 'rowStart' | 'rowEnd'>,
  columns: string[],
): Promise<Fields[]> {
  const rows: Fields[] = [];
  for (const column of columns) {
    const cells = await parquetReadObjects({ ...range, columns: [column], compressors, ...undecoded });
    for (const [index, cell] of cells.entries()) rows[index] = Object.assign(cell, rows[index]);
  }
  return rows;
}

/** Reads a row group at a time, and of it only the columns for text, id and title. */
export async function* splitParquet(
  entry: StoredFile,
  { textField = DEFAULT_TEXT_FIELD, skip }: Reading,
): AsyncGenerator<LoosePiece> {
  const { name, path } = entry;
  const file = path ? fileOnDisk(path) : (await wholeInMemory(entry, 'Parquet')).buffer;
  const damage = (place: string) => (cause: unknown) => {
    throw new DamageError(`${name}: ${place} is missing or corrupt. Download or copy the file again.`, {
      cause,
    });
  };
  const { metadata, names } = await parquetMetadataAsync(file)
    .then((metadata) => ({
      metadata,
      names: parquetSchema(metadata).children.map(({ element }) => element.name),
    }))
    .catch(damage('the index at the end of this Parquet file'));
  const textColumn = [textField, textField.split('.')[0]].find((column) => names.includes(column));
  if (textColumn === undefined) {
    throw fileError(
      name,
      `there is no column "${textField}". Name one of ${names.join(', ')} with \`textField\`.`,
    );
  }
  let language: string | undefined;
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const wanted = [textColumn, 'id', 'doc_id', 'title', ...(rowStart === 0 ? ['url'] : [])];
    const columns = names.filter((column) => wanted.includes(column));
    const rowEnd = rowStart + Number(group.num_rows);
    const rows = await readRows({ file, metadata, rowStart, rowEnd }, columns).catch(
      damage(`the group of rows from ${rowStart + 1} on`),
    );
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
    rowStart = rowEnd;
  }
}
