import { HalvecError } from '../../base/errors.ts';
import { NEWLINE } from '../../io/bytes.ts';
import { type LoosePiece, MAX_DEPTH, type Piece } from '../chunk.ts';
import { type Collector, withPlainLineEnds } from '../collector.ts';
import { cut, throughLast } from '../cut.ts';
import type { Reading, StoredFile } from '../stored-file.ts';
import { NO_TEXT_FIELD } from '../summary.ts';
import { membersOf } from './json-members.ts';
import {
  DEFAULT_TEXT_FIELD,
  type Fields,
  ID_FIELDS,
  isFields,
  labelOf,
  languageOf,
  paragraphsAt,
  valuesAt,
} from './record.ts';
import { addWikiPage, OTHER_NAMESPACES, REDIRECTS } from './wiki-page.ts';
import { extractorText } from './wikiextractor.ts';

/** In a Cirrus dump, a line with the page's id comes before each page. */
const CIRRUS_ACTION = /^\s*\{\s*"index"\s*:\s*\{/;
const LONG_LINE = 2 ** 20;
/** Python's `json` writes these for a missing or endless number. */
const NOT_A_NUMBER = /(?:":|[,[])\s*(NaN|-?Infinity)\s*[,\]}]/;

export function malformed(line: string): string {
  const [, number] = NOT_A_NUMBER.exec(line) ?? [];
  const problem = number
    ? `this line holds ${number}, which is not JSON. Write null in its place`
    : `this line is not a whole JSON value, at most ${MAX_DEPTH} levels deep. Mend the file`;
  return `${problem}, or go on with \`skipErrors\`.`;
}

function wholeLength(window: Buffer): number {
  const end = throughLast(window, '\n');
  const start = throughLast(window.subarray(0, Math.max(0, end - 1)), '\n');
  return CIRRUS_ACTION.test(window.toString('latin1', start, Math.min(end, start + 32))) ? start : end;
}

/** JSON.parse has no limit of its own, and a long line of brackets would take it gigabytes. */
function nestsTooDeep(line: string): boolean {
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < line.length && depth <= MAX_DEPTH; at++) {
    const character = line[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === '\\' ? 1 : 0;
    else if (character === '[' || character === '{') depth++;
    else if (character === ']' || character === '}') depth--;
  }
  return depth > MAX_DEPTH;
}

/** An id past 2^53, such as a tweet's, has lost digits as a number. */
function restoreIds(record: unknown, line: string, keys: string[]): unknown {
  if (!isFields(record)) return record;
  for (const key of keys)
    if (typeof record[key] === 'number' && !Number.isSafeInteger(record[key]))
      record[key] = membersOf(line).get(key);
  return record;
}

export function parseLine(line: string, idField?: string): unknown {
  if (line.length > LONG_LINE && nestsTooDeep(line)) return undefined;
  try {
    return restoreIds(JSON.parse(line), line, idField === undefined ? ID_FIELDS : [idField]);
  } catch {
    return undefined;
  }
}

/** What either of the first two records declares. */
function firstLanguage(bytes: Buffer): string | undefined {
  const end = bytes.indexOf(NEWLINE, bytes.indexOf(NEWLINE) + 1);
  const records = bytes
    .toString('utf8', 0, end < 0 ? bytes.length : end)
    .split('\n', 2)
    .map((line) => parseLine(line));
  return records.filter(isFields).map(languageOf).find(Boolean);
}

export async function* splitJsonLines(entry: StoredFile, reading: Reading): AsyncGenerator<LoosePiece> {
  let language: string | undefined;
  for await (const { bytes, line } of cut(entry, reading, { wholeLength })) {
    if (line === 1) language = firstLanguage(bytes);
    yield { piece: { file: entry.name, format: 'jsonl', line, language }, bytes, isOwned: true };
  }
}

const isAction = (record: Fields): record is { index: Fields } =>
  isFields(record.index) && Object.keys(record).length === 1;

function addRecord(record: Fields, actionId: unknown, piece: Piece, collector: Collector): void {
  const { textField } = collector.settings;
  const label = labelOf({ id: actionId, ...record });
  const namespace = isFields(record.namespace) ? record.namespace.identifier : record.namespace;
  const isWikiPage = typeof namespace === 'number' && label.title !== undefined;
  const texts = paragraphsAt(record, textField ?? DEFAULT_TEXT_FIELD, (value) => typeof value === 'string');
  const [wikitext] = valuesAt(record, 'article_body.wikitext');
  if (isWikiPage && namespace !== 0) {
    collector.skip(OTHER_NAMESPACES);
  } else if (
    typeof wikitext === 'string' &&
    (textField ?? 'article_body.wikitext') === 'article_body.wikitext'
  ) {
    addWikiPage(wikitext, label, piece, collector);
  } else if (texts.length === 0) {
    collector.skip(isWikiPage && actionId !== undefined && !textField ? REDIRECTS : NO_TEXT_FIELD);
  } else {
    const isFromExtractor = typeof record.url === 'string' && record.url.includes('?curid=');
    const text = texts.map((sentences) => sentences.join(' ')).join('\n');
    collector.addDocument(isFromExtractor ? extractorText(text, label.title) : text, label);
  }
}

export function parseJsonLines(written: Buffer, piece: Piece, collector: Collector): void {
  const bytes = withPlainLineEnds(written);
  let actionId: unknown;
  for (let start = 0, end = 0; start < bytes.length && !collector.isFull; start = end) {
    end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    if (!collector.decodes(piece, bytes, start, end)) continue;
    // Trimming also drops the byte-order marks of files that were joined end to end.
    const line = bytes.toString('utf8', start, end).trim();
    if (line === '') continue;
    const record = parseLine(line);
    try {
      if (record === undefined) throw new HalvecError(malformed(line));
      if (typeof record === 'string') collector.addDocument(record);
      else if (!isFields(record)) collector.skip(NO_TEXT_FIELD);
      else if (!isAction(record)) addRecord(record, actionId, piece, collector);
    } catch (error) {
      if (!(error instanceof HalvecError)) throw error;
      collector.fault(piece, bytes.subarray(0, start), error.message, 'damaged documents');
    }
    actionId = isFields(record) && isAction(record) ? record.index._id : undefined;
  }
}
