// For a command that gives each record back, where `readDocuments` keeps only its text.
import { HalvecError } from '../../base/errors.ts';
import { decodeText, splitLines } from '../../io/lines.ts';
import type { Document } from '../documents.ts';
import { malformed, parseLine } from '../formats/json-lines.ts';
import { type Fields, isFields, labelOf, listed, paragraphsAt, scalar, valuesAt } from '../formats/record.ts';
import type { StoredFile } from '../stored-file.ts';
import { NO_TEXT_FIELD } from '../summary.ts';
import type { RecordReading, Row, RowReader } from './row.ts';

export interface TextRecord extends Document {
  /** All its fields, as one JSON object on one line. */
  json: string;
  /** For messages. */
  place(): string;
}

const FORMATS = {
  jsonl: { unit: ':', load: async () => (await import('./json-rows.ts')).jsonLineRows },
  json: { unit: ', record ', load: async () => (await import('../formats/json.ts')).jsonRecords },
  csv: { unit: ':', load: async () => (await import('./csv-rows.ts')).csvRows },
  parquet: { unit: ', row ', load: async () => (await import('./parquet-rows.ts')).parquetRows },
} satisfies Record<string, { unit: string; load(): Promise<RowReader> }>;

export type RecordFormat = keyof typeof FORMATS;

const isEmpty = (value: unknown): boolean => value === null || (Array.isArray(value) && value.length === 0);

/** Null is an empty text, and a list of strings is paragraphs. */
function textOf(fields: Fields, path: string): string | undefined {
  if (typeof fields[path] === 'string') return fields[path];
  const paragraphs = paragraphsAt(fields, path, (value) => typeof value === 'string');
  if (paragraphs.length > 0) return paragraphs.map((sentences) => sentences.join(' ')).join('\n');
  const values = valuesAt(fields, path);
  const holders =
    values.length > 0 ? values : [fields[Object.hasOwn(fields, path) ? path : path.split('.')[0]]];
  return holders.every(isEmpty) ? '' : undefined;
}

function lackOfText(record: unknown, path: string): string {
  const wayOut = 'or leave such records out with `skipErrors`.';
  if (!isFields(record))
    return `this record is no JSON object, and has no fields. Leave out \`textField\`, ${wayOut}`;
  const [value] = valuesAt(record, path);
  const problem =
    value === undefined
      ? `this record has no field "${path}"`
      : `the field "${path}" holds ${isFields(value) ? 'an object' : String(value)}, which is not text`;
  return `${problem}. Name one of ${listed(Object.keys(record))} with \`textField\`, ${wayOut}`;
}

/** The records of a file in batches, each of which must be used up before the next is asked for. */
export async function* readRecords(
  file: StoredFile & { head: string; format: RecordFormat },
  reading: RecordReading,
): AsyncGenerator<Iterable<TextRecord>> {
  const { textField, idField, skipErrors, skip } = reading;
  const { unit, load } = FORMATS[file.format];
  let count = 0;
  function* recordsOf(rows: Iterable<Row>): Generator<TextRecord> {
    for (const row of rows) {
      count++;
      const place = (): string => `${file.name}${unit}${row.place}`;
      const record = 'json' in row ? parseLine(row.json, idField) : undefined;
      const text = isFields(record)
        ? textOf(row.wrapper ? { [row.wrapper]: record } : record, textField)
        : undefined;
      if ('json' in row && isFields(record) && text !== undefined) {
        const id = idField === undefined ? (labelOf(record).id ?? String(count)) : scalar(record[idField]);
        if (id === undefined) {
          const wayOut = `Name one of ${listed(Object.keys(record))} with \`idField\`.`;
          throw new HalvecError(`${place()}: this record has no id in "${idField}". ${wayOut}`);
        }
        yield { json: row.json, text, id, place };
      } else if (skipErrors) {
        skip(record === undefined ? 'damaged documents' : NO_TEXT_FIELD);
      } else {
        const path = row.wrapper ? textField.slice(row.wrapper.length + 1) : textField;
        const problem =
          'fault' in row ? row.fault : record === undefined ? malformed(row.json) : lackOfText(record, path);
        throw new HalvecError(`${place()}: ${problem}`);
      }
    }
  }
  for await (const rows of (await load())(file, reading)) yield recordsOf(rows);
}

/** Each line of plain text as a record, whose id is its number. */
export async function* readLineRecords(
  { name, bytes }: StoredFile,
  namesFile: boolean,
): AsyncGenerator<Iterable<TextRecord>> {
  const file = namesFile ? name : undefined;
  for await (const { lines, firstLine } of splitLines(decodeText(bytes, name, 'utf-8'), name)) {
    yield lines.map((text, index) => {
      const line = firstLine + index;
      return {
        json: JSON.stringify({ file, line, text }),
        text,
        id: String(line),
        place: () => `${name}:${line}`,
      };
    });
  }
}
