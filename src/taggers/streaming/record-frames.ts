// What is written around a record's sentences: its own fields.
import { HalvecError } from '../../base/errors.ts';
import { membersOf } from '../../sources/formats/json-members.ts';
import type { TextRecord } from '../../sources/records/records.ts';
import { holdsJson, type OutputFormat } from './formats.ts';

/** A record's sentences go between the two, as JSON with commas between. */
export interface RecordFrame {
  opening: string;
  closing: string;
}

export type Framer = (record: TextRecord) => RecordFrame;

const SENTENCES = 'sentences';
/** What a spreadsheet would run as a formula. */
const FORMULA = /^(?![+-][\d.,]+(?:e[+-]?\d+)?$)[=+\-@\t\r]/i;

function cellOf(text: string): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const textOf = (json = 'null'): string => (json[0] === '"' ? JSON.parse(json) : json === 'null' ? '' : json);

/** The first record's fields are the columns. */
function createCsvFramer(): Framer {
  let columns: Set<string> | undefined;
  return ({ json, place }) => {
    const members = membersOf(json);
    const header = columns ? '' : `${[...members.keys(), SENTENCES].map(cellOf).join()}\n`;
    columns ??= new Set(members.keys());
    for (const key of members.keys()) {
      if (columns.has(key)) continue;
      const problem = `the first record has no field ${JSON.stringify(key)}, so the CSV has no column for it`;
      throw new HalvecError(`${place()}: ${problem}. Write \`to: 'jsonl'\`.`);
    }
    const cells = Array.from(columns, (key) => cellOf(textOf(members.get(key))));
    return { opening: `${header}${cells.join()},"[`, closing: ']"\n' };
  };
}

const createJsonFramer =
  (before: string, closing: string): Framer =>
  ({ json }) => ({ opening: `${before}${json.slice(0, -1)},"${SENTENCES}":[`, closing });

/** None for a format that holds only sentences. */
export function createFramer(to?: OutputFormat): Framer | undefined {
  if (!holdsJson(to)) return undefined;
  const frame =
    to === 'csv'
      ? createCsvFramer()
      : to === 'json'
        ? createJsonFramer(',\n', ']}')
        : createJsonFramer('', ']}\n');
  return (record) => {
    if (record.json.includes(`"${SENTENCES}"`) && membersOf(record.json).has(SENTENCES)) {
      const problem = `this record has a field "${SENTENCES}", which its tagged sentences would replace`;
      throw new HalvecError(`${record.place()}: ${problem}. Rename that field, or write \`to: 'conllu'\`.`);
    }
    return frame(record);
  };
}
