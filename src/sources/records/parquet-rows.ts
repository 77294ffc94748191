import { isUtf8 } from 'node:buffer';
import type { ParquetReadOptions, SchemaElement } from 'hyparquet';
import { asBuffer } from '../../io/bytes.ts';
import { openParquet } from '../formats/parquet.ts';
import type { Row, RowReader } from './row.ts';

/** pandas puts a million rows in a group, which would take gigabytes as objects. */
const ROWS_AT_ONCE = 2 ** 16;
const DAY = 86_400_000;
const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** A value that is JSON already. */
class Written {
  constructor(readonly json: string) {}
}

/** Bytes are text if they are UTF-8, and else Base64. */
function jsonOf(value: unknown): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null || value instanceof Date)
    return JSON.stringify(value ?? null);
  if (value instanceof Written) return value.json;
  if (value instanceof Uint8Array)
    return JSON.stringify(asBuffer(value).toString(isUtf8(value) ? 'utf8' : 'base64'));
  if (Symbol.iterator in value) return `[${Array.from(value as Iterable<unknown>, jsonOf).join()}]`;
  return `{${Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${jsonOf(member)}`)}}`;
}

/** In ISO 8601, without a zone. A tick is the last of so many `digits` of a second. */
function timeOf(ticks: bigint, digits: number): string {
  const unit = 10n ** BigInt(digits);
  const rest = ((ticks % unit) + unit) % unit;
  const seconds = new Date(1000 * Number((ticks - rest) / unit)).toISOString().slice(0, -5);
  return rest ? `${seconds}.${String(rest).padStart(digits, '0')}` : seconds;
}

/** The library's own would round times to milliseconds, and the numbers in a column of JSON. */
function exactParsers({ logical_type: type }: SchemaElement): ParquetReadOptions['parsers'] {
  const zone = type?.type === 'TIMESTAMP' && !type.isAdjustedToUTC ? '' : 'Z';
  const time = (digits: number) => (ticks: bigint) => timeOf(ticks, digits) + zone;
  return {
    timestampFromMilliseconds: time(DIGITS.MILLIS),
    timestampFromMicroseconds: time(DIGITS.MICROS),
    timestampFromNanoseconds: time(DIGITS.NANOS),
    dateFromDays: (days) => new Date(days * DAY).toISOString().split('T')[0],
    jsonFromBytes: (bytes) =>
      bytes &&
      new Written(
        asBuffer(bytes)
          .toString()
          .replace(/[\r\n]/g, ' '),
      ),
  };
}

function decimalOf(stored: unknown, scale: number): string {
  if (stored === null || stored === undefined) return 'null';
  const units =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${asBuffer(stored).toString('hex')}`))
      : BigInt(stored as number);
  const digits = String(units < 0 ? -units : units).padStart(scale + 1, '0');
  return (units < 0 ? '-' : '') + (scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits);
}

/** Returns the function that writes a column's values. A decimal one is changed to be read as it is stored. */
function writerOf(column: SchemaElement): (value: unknown) => string {
  const { logical_type: type } = column;
  // The library leaves a time of day as a count of ticks.
  if (type?.type === 'TIME')
    return (ticks) =>
      jsonOf(ticks == null ? null : timeOf(BigInt(ticks as number), DIGITS[type.unit]).split('T')[1]);
  if (column.converted_type !== 'DECIMAL') return jsonOf;
  column.converted_type = undefined;
  return (value) => decimalOf(value, column.scale ?? 0);
}

export const parquetRows: RowReader = async function* (file, { textField }) {
  const { columns, ranges, read } = await openParquet(file, textField);
  const keys = columns.map(({ name }) => `${JSON.stringify(name)}:`);
  const writers = columns.map(writerOf);
  function* rowsOf(values: unknown[][], rowStart: number): Generator<Row> {
    for (let row = 0; row < values[0].length; row++) {
      const members = values.map((cells, at) => keys[at] + writers[at](cells[row]));
      yield { place: rowStart + row + 1, json: `{${members.join()}}` };
    }
  }
  for (const range of ranges(ROWS_AT_ONCE)) {
    const values: unknown[][] = [];
    for (const column of columns) values.push(await read(column.name, range, exactParsers(column)));
    yield rowsOf(values, range.rowStart);
  }
};
