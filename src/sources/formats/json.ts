import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { DamageError } from '../../io/compression/damage.ts';
import { decodeText } from '../../io/lines.ts';
import { type LoosePiece, MAX_DEPTH, MAX_DOCUMENT_BYTES } from '../chunk.ts';
import { TOO_LARGE } from '../cut.ts';
import type { Reading, StoredFile } from '../stored-file.ts';
import { isFields, languageOf } from './record.ts';

/** The parser's signal for the end of the input, and for no tokens. */
const NONE = Symbol.for('object-stream.none');

/**
 * Finds the records in a stream of tokens: the items of a top-level array, the items of the member that
 * `wrapperKey` names in a top-level object, or else the top-level values themselves.
 */
function createRecordFinder(wrapperKey: string | undefined): (tokens: Token[]) => unknown[] {
  const assembler = new Assembler();
  let isWrapper = false;
  return (tokens) => {
    const records: unknown[] = [];
    for (const token of tokens) {
      // As a number, a long id would lose digits.
      const isLong = token.name === 'numberValue' && /^\d{16,}$/.test(token.value);
      assembler.consume(isLong ? { name: 'stringValue', value: token.value } : token);
      const { current, depth, stack } = assembler;
      if (Array.isArray(current) && depth === 1) {
        if (current.length > 0) records.push(current.pop());
      } else if (
        Array.isArray(current) &&
        depth === 2 &&
        wrapperKey !== undefined &&
        stack[1] === wrapperKey
      ) {
        // Only a list of objects is a list of records.
        if (isFields(current.at(-1))) {
          records.push({ ...current.at(-1), [wrapperKey]: current.pop() });
          isWrapper = true;
        }
      } else if (depth === 0) {
        if (!isWrapper && !Array.isArray(current)) records.push(current);
        isWrapper = false;
      }
    }
    return records;
  };
}

/** Turns JSON of any size and layout into JSON Lines, which the workers then read. */
export async function* splitJson(
  { name, bytes }: StoredFile,
  { textField }: Reading,
): AsyncGenerator<LoosePiece> {
  const parse = jsonParser({
    streamValues: false,
    jsonStreaming: true,
    maxDepth: MAX_DEPTH,
    maxPackedLength: 2 * MAX_DOCUMENT_BYTES,
  });
  const findRecords = createRecordFinder(textField?.includes('.') ? textField.split('.')[0] : undefined);
  let count = 0;
  let lengthSinceRecord = 0;
  let language: string | undefined;
  const fault = (problem: string): DamageError =>
    new DamageError(`${name}: at or after record ${count + 1}, ${problem}`);
  function* step(text: string | typeof NONE): Generator<LoosePiece> {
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
    for (const record of records) {
      if (count++ === 0 && isFields(record)) language = languageOf(record);
      const piece = { file: `${name}, record ${count}`, format: 'jsonl', language } as const;
      yield { piece, bytes: Buffer.from(JSON.stringify(record)) };
    }
  }
  for await (const text of decodeText(bytes, name, 'utf-8')) yield* step(text);
  yield* step(NONE);
}
