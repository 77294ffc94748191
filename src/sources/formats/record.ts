import type { Label } from '../chunk.ts';
import { declaredLanguage, languageOfAddress } from '../declared-language.ts';

export const DEFAULT_TEXT_FIELD = 'text';

/** A parsed JSON object or a Parquet row. */
export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

const SHOWN_NAMES = 20;

/** Names of fields, for a message. */
export const listed = (names: string[]): string =>
  names
    .slice(0, SHOWN_NAMES)
    .map((name) => JSON.stringify(name.slice(0, 40)).slice(1, -1))
    .join(', ') + (names.length > SHOWN_NAMES ? ' …' : '');

export const noColumn = (textField: string, names: string[]): string =>
  `there is no column "${textField}". Name one of ${listed(names)} with \`textField\`.`;

/** The values at a dotted path. A list on the way gives those of each of its items. */
export function valuesAt(value: unknown, path: string): unknown[] {
  if (Array.isArray(value))
    return path === '' ? value : value.flatMap((item) => (Array.isArray(item) ? [] : valuesAt(item, path)));
  if (path === '') return [value];
  if (!isFields(value)) return [];
  if (Object.hasOwn(value, path)) return valuesAt(value[path], '');
  const dot = path.indexOf('.');
  return dot > 0 && Object.hasOwn(value, path.slice(0, dot))
    ? valuesAt(value[path.slice(0, dot)], path.slice(dot + 1))
    : [];
}

/** A record's paragraphs, each a list of sentences. Hugging Face's brWaC keeps such lists under `paragraphs`. */
export const paragraphsAt = <Text>(
  record: Fields,
  path: string,
  isText: (value: unknown) => value is Text,
): Text[][] =>
  valuesAt(record, path)
    .flatMap((value) => (isFields(value) ? valuesAt(value, 'paragraphs') : [value]))
    .map((paragraph) => [paragraph].flat().filter(isText))
    .filter((sentences) => sentences.length > 0);

export function scalar(value: unknown): string | undefined {
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  return ['string', 'number', 'bigint'].includes(typeof value) ? String(value) : undefined;
}

export const ID_FIELDS = ['id', 'doc_id', 'page_id', 'identifier'];

export const labelOf = (record: Fields): Label => ({
  id: scalar(ID_FIELDS.reduce<unknown>((id, key) => id ?? record[key], undefined)),
  title: scalar(record.title ?? record.name),
});

/** Only Wikimedia's own records are believed: in a web corpus, the first record does not speak for the rest. */
export function languageOf(record: Fields): string | undefined {
  if ('article_body' in record) return declaredLanguage(valuesAt(record, 'in_language.identifier')[0]);
  if ('namespace' in record) return declaredLanguage(record.language);
  return 'title' in record ? languageOfAddress(scalar(record.url)) : undefined;
}
