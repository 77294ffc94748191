import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { DamageError } from '../../io/compression/damage.ts';
import { decodeText } from '../../io/lines.ts';
import { type LoosePiece, MAX_DEPTH, MAX_DOCUMENT_BYTES } from '../chunk.ts';
import { TOO_LARGE } from '../cut.ts';
import type { Reading, StoredFile } from '../stored-file.ts';
import { isFields, languageOf } from './record.ts';

/** The parser's signal for the end of the input, and for no tokens. */
const NONE = Symbol.for('object-stream.none');

interface JsonRecord {
  /** On one line, with its numbers as they are written. */
  json: string;
  /** Its number in the file. */
  place: number;
  /** The key of the list that it is an item of, in a top-level object. */
  wrapper?: string;
}

const MARKS: Record<string, string> = { startObject: '{', endObject: '}', startArray: '[', endArray: ']' };

function writtenAs(token: Token): string {
  if (token.name === 'keyValue') return `${JSON.stringify(token.value)}:`;
  if (token.name === 'stringValue') return JSON.stringify(token.value);
  return 'value' in token ? String(token.value) : MARKS[token.name];
}

/**
 * Finds the records in a stream of tokens: the items of a top-level array, the items of the member that
 * `wrapperKey` names in a top-level object, or else the top-level values themselves.
 */
function createRecordFinder(wrapperKey: string | undefined): (tokens: Token[]) => JsonRecord[] {
  let [depth, place] = [0, 0];
  /** The value under way, and the top-level one while that is an item of its list. */
  let [json, outer] = ['', ''];
  let isAfterValue = false;
  /** The depth of the items of the list of records that is open. */
  let listDepth: number | undefined;
  let isInItem = false;
  let hasItems = false;
  let key: string | undefined;
  return (tokens) => {
    const records: JsonRecord[] = [];
    for (const token of tokens) {
      const { name } = token;
      const [opens, closes] = [name.startsWith('start'), name.startsWith('end')];
      if (closes) depth--;
      // In a wrapper, only a list of objects is a list of records.
      if (depth === listDepth && !closes && (depth === 1 || name === 'startObject'))
        [outer, json, isAfterValue, isInItem] = [json, '', false, true];
      json += (isAfterValue && !closes ? ',' : '') + writtenAs(token);
      isAfterValue = !opens && name !== 'keyValue';
      if (token.name === 'keyValue') key = token.value;
      const isList = depth === 0 || (depth === 1 && listDepth === undefined && key === wrapperKey);
      if (name === 'startArray' && isList) [listDepth, hasItems] = [depth + 1, hasItems || depth === 0];
      if (opens) {
        depth++;
      } else if (isInItem && depth === listDepth) {
        records.push({ json, place: ++place, wrapper: depth === 2 ? wrapperKey : undefined });
        [json, isInItem, hasItems] = [outer, false, true];
      } else if (closes && depth + 1 === listDepth) {
        listDepth = undefined;
      }
      if (depth === 0) {
        if (!hasItems) records.push({ json, place: ++place });
        [json, isAfterValue, hasItems] = ['', false, false];
      }
    }
    return records;
  };
}

/** The records in JSON of any size and layout. */
export async function* jsonRecords(
  { name, bytes }: StoredFile,
  { textField }: Reading,
): AsyncGenerator<JsonRecord[]> {
  const parse = jsonParser({
    streamValues: false,
    jsonStreaming: true,
    maxDepth: MAX_DEPTH,
    maxPackedLength: 2 * MAX_DOCUMENT_BYTES,
  });
  const findRecords = createRecordFinder(textField?.includes('.') ? textField.split('.')[0] : undefined);
  let count = 0;
  let lengthSinceRecord = 0;
  const fault = (problem: string): DamageError =>
    new DamageError(`${name}: at or after record ${count + 1}, ${problem}`);
  function step(text: string | typeof NONE): JsonRecord[] {
    let tokens: Token[];
    try {
      tokens = (parse(text as string) as { values?: Token[] }).values ?? [];
    } catch (error) {
      const reason = (error as Error).message.replace(/^parser( cannot parse input)?:? /i, '');
      throw fault(`the JSON is ${text === NONE ? 'cut short' : `malformed (${reason})`}. Mend the file.`);
    }
    const records = findRecords(tokens);
    lengthSinceRecord = records.length > 0 || text === NONE ? 0 : lengthSinceRecord + text.length;
    if (lengthSinceRecord > MAX_DOCUMENT_BYTES) throw fault(TOO_LARGE);
    count += records.length;
    return records;
  }
  for await (const text of decodeText(bytes, name, 'utf-8')) yield step(text);
  yield step(NONE);
}

/** Turns JSON into JSON Lines, which the workers then read. */
export async function* splitJson(file: StoredFile, reading: Reading): AsyncGenerator<LoosePiece> {
  let language: string | undefined;
  for await (const records of jsonRecords(file, reading)) {
    for (const { json, place, wrapper } of records) {
      if (place === 1) [language] = [JSON.parse(json)].filter(isFields).map(languageOf);
      // An item stands under its list's key too, where `textField` looks for it.
      const line = wrapper
        ? `${json.slice(0, -1)}${json === '{}' ? '' : ','}${JSON.stringify(wrapper)}:${json}}`
        : json;
      yield {
        piece: { file: `${file.name}, record ${place}`, format: 'jsonl', language },
        bytes: Buffer.from(line),
      };
    }
  }
}
