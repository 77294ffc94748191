import { pipeline, Readable } from 'node:stream';
import { type CsvError, parse } from 'csv-parse';
import { inputError } from '../../base/errors.ts';
import { DamageError } from '../../io/compression/damage.ts';
import { decodeText } from '../../io/lines.ts';
import { MAX_DOCUMENT_BYTES } from '../chunk.ts';
import { noColumn } from '../formats/record.ts';
import type { Row, RowReader } from './row.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** For a file of one column, whose commas are text. */
const NO_DELIMITER = '\0';
const LINE_ENDS = /\r\n?|\n/g;
/** Excel's way to name the delimiter. */
const DECLARATION = /^"?sep=(.)"?$/m;
const UNCLOSED =
  'a quotation mark opens a cell here, and none closes it. Put the cell in quotes, and double those inside it.';

/** The one beside the text's column in the header, or else the header's commonest. */
function delimiterOf(head: string, column: string): string {
  const [header = ''] = head.match(/[^\r\n]*\w[^\r\n]*/) ?? [];
  const [, declared] = DECLARATION.exec(header) ?? [];
  const names = (mark: string): string[] =>
    header.split(mark).map((name) => name.trim().replace(/^"|"$/g, ''));
  const ranked = DELIMITERS.filter((mark) => header.includes(mark)).sort(
    (a, b) => names(b).length - names(a).length,
  );
  return (
    declared ??
    [NO_DELIMITER, ...ranked].find((mark) => names(mark).includes(column)) ??
    ranked[0] ??
    NO_DELIMITER
  );
}

/** Columns of one name would hide each other in JSON, so the later get `.1`, `.2` and so on, as in pandas. */
function distinct(header: string[]): string[] {
  const repeats = new Map<string, number>();
  const names = new Set<string>();
  for (const name of header.map((cell) => cell.trim())) {
    let count = repeats.get(name) ?? 0;
    while (names.has(count > 0 ? `${name}.${count}` : name)) count++;
    names.add(count > 0 ? `${name}.${count}` : name);
    repeats.set(name, count);
  }
  return [...names];
}

/** Stray quotation marks are text, but one that has run on into the next rows has swallowed them. */
const runsOn = (cells: string[], raw: string): boolean =>
  cells.some((cell) => cell[0] === '"' && /[\r\n]/.test(cell) && !raw.includes(cell.replaceAll('"', '""')));

export const csvRows: RowReader = async function* ({ name, bytes, head }, { textField }) {
  const parser = parse({
    delimiter: delimiterOf(head, textField),
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_quotes: true,
    relax_column_count: true,
    raw: true,
    max_record_size: MAX_DOCUMENT_BYTES,
    // A failed stream drops the rows that it holds, and with them the count of lines.
    skip_records_with_error: true,
    on_skip: (error) => void parser.push({ error }),
  });
  // The parser's reader is told of any fault.
  pipeline(Readable.from(decodeText(bytes, name, 'utf-8')), parser, () => {});
  let keys: string[] | undefined;
  const rows: Row[] = [];
  let line = 1;
  for await (const { record: cells, raw, error } of parser as AsyncIterable<{
    record: string[];
    raw: string;
    error?: CsvError;
  }>) {
    if (error) {
      yield rows;
      throw new DamageError(`${name}:${line}: ${UNCLOSED}`);
    }
    const place = line++;
    for (const cell of cells) line += cell.match(LINE_ENDS)?.length ?? 0;
    if (keys && (cells.length > 1 || raw.trim())) {
      rows.push(rowOf(keys, cells, raw, place));
    } else if (cells.some((cell) => cell.trim()) && !DECLARATION.test(raw)) {
      const names = distinct(cells);
      if (!names.includes(textField))
        throw inputError(name, place, `${noColumn(textField, names)} The first row is taken as the header.`);
      keys = names.map((key) => `${JSON.stringify(key)}:`);
    }
    if (parser.readableLength === 0) yield rows.splice(0);
  }
  yield rows;
};

function rowOf(keys: string[], cells: string[], raw: string, place: number): Row {
  if (runsOn(cells, raw)) return { place, fault: UNCLOSED };
  if (cells.length === keys.length)
    return { place, json: `{${cells.map((cell, at) => keys[at] + JSON.stringify(cell)).join()}}` };
  const problem = `the header has ${keys.length} columns, and this row ${cells.length}`;
  return { place, fault: `${problem}. Put quotes around a cell that holds the delimiter or a line break.` };
}
