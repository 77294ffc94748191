import { isQuoted, unquoted } from '../../io/cells.ts';
import type { Column } from '../sentence.ts';
import { findLemmas, isMostly, type Layout } from './layout.ts';
import { isBoundary } from './token-lines.ts';

const SEPARATORS = ['\t', ' ', ';', ','];
const QUOTED_CELL = /"(?:[^"]|""){0,1000}"/y;
const COMMENT = /^# *(?:[\w.]+ *=|newdoc|newpar)/;
const SPAN_TAG = /^(?:O|[BIESLU]-.+)$/;
/** Longer lines are prose, and need not be split to show it. */
const MAX_ROW_LENGTH = 120;
const NUMBER = /^\d+$/;

/** Headings, without accents or letter case. */
const HEADINGS = {
  form: /^(?:(?:word|token|form|palavra|forma|palabra)s?|text|texto|orth|s[lł]owo|wyraz|segment|wort|mot|parola)$/,
  tag: /^(?:(?:[ux]?pos|ner?|bio|iob2?)(?:[ _-]?tags?)?|tags?|part of speech|classe gramatical|czesc mowy|labels?|etiquetas?|class[e]?|categoria|rotulo|znacznik|etykieta|klasa|ctag|wortart|etiquette)$/,
  sentence: /^(?:sent|sentence|sentenca|frase|zdanie|zdania)[ _-]?(?:id|no|nr|num|#)?$/,
  lemma: /^(?:lemmas?|lemas?|lemat|lemme|base)$/,
};

const isHeadingOf = (field: keyof typeof HEADINGS, cell: string): boolean =>
  HEADINGS[field].test(cell.slice(0, 20).normalize('NFD').replace(/\p{M}/gu, '').toLowerCase());

const namesColumns = (cells: string[]): boolean =>
  cells.some((cell) => isHeadingOf('form', cell)) && cells.some((cell) => isHeadingOf('tag', cell));

/** A comma or a semicolon may be a word too: in a spreadsheet's quotes, or bare in the first cell. */
function splitQuoted(row: string, separator: string): string[] {
  const cells: string[] = [];
  for (let start = 0; start < row.length; ) {
    QUOTED_CELL.lastIndex = start;
    const length = QUOTED_CELL.exec(row)?.[0].length ?? 0;
    const isWhole = length > 0 && (row[start + length] ?? separator) === separator;
    const isBare = start === 0 && row.startsWith(separator.repeat(2)) && row[2] !== separator;
    const end = row.indexOf(separator, start + (isWhole ? length : Number(isBare)));
    cells.push(row.slice(start, end < 0 ? undefined : end));
    start = end < 0 ? row.length : end + 1;
  }
  return cells;
}

/** A line's cells, less the empty ones at its end. A spreadsheet's empty row has none. */
export function cellsOf(line: string, separator: string): string[] {
  const row = line.trimEnd();
  let cells: string[];
  if (separator === ';' || separator === ',') cells = splitQuoted(row, separator);
  else cells = line.includes('\t') ? row.split('\t') : row.trimStart().split(/ +/);
  for (let at = 0; at < cells.length; at++) cells[at] = cells[at].trim();
  while (cells.length > 0 && (cells.at(-1) === '' || cells.at(-1) === '""')) cells.pop();
  if (cells.length === 1 && cells[0] === separator) return [];
  if (!row.includes('"')) return cells;
  // A spreadsheet quotes every cell, or those with a quotation mark or a separator. Other quotes are the word's.
  const isFromSpreadsheet = cells.some(
    (cell, at) => isQuoted(cell) && (/[",;]/.test(cell.slice(1, -1)) || (at > 0 && at === cells.length - 1)),
  );
  return isFromSpreadsheet ? cells.map(unquoted) : cells;
}

/** `#` is a word too, so a line that has the cells of a token is one. */
export function isComment(line: string, cells: string[], separator: string, fields: number): boolean {
  if (line[0] !== '#' || line.includes('\t')) return false;
  return COMMENT.test(line) || (line[1] === ' ' && (separator !== ' ' || cells.length !== fields));
}

interface Row {
  line: number;
  cells: string[];
}

/** The rows that have the commonest number of cells, if most do. */
function tableOf(sample: string[], separator: string): Row[] {
  const lines = [...sample.entries()].filter(([, line]) => !isBoundary(line.trim()));
  const mayBeRow = (line: string): boolean =>
    line.includes(separator) && (separator === '\t' || line.length < MAX_ROW_LENGTH);
  if (!isMostly(lines, ([, line]) => mayBeRow(line) || line[0] === '#')) return [];
  const rows = lines
    .map(([index, line]) => ({ line: index + 1, cells: cellsOf(line, separator) }))
    .filter(({ line, cells }) => cells.length > 0 && !isComment(sample[line - 1], cells, separator, 2));
  // Under a heading, a last column of remarks may be mostly empty.
  const names = rows[0]?.cells ?? [];
  if (separator !== ' ' && namesColumns(names))
    for (const { cells } of rows) while (cells.length > 1 && cells.length < names.length) cells.push('');
  const counts = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const fields = counts[counts.length >> 1];
  const fitting = rows.filter(({ cells }) => cells.length === fields);
  return fields > 1 && fitting.length > rows.length / 2 ? fitting : [];
}

/** Of several columns of tags, entities are the usual task; `xpos` asks for the finest parts of speech. */
function chooseTags(rows: string[][], fields: number[], column: Column): number | undefined {
  const spans = fields.filter((field) => isMostly(rows, (row) => SPAN_TAG.test(row[field])));
  const entities = spans.find((field) => !rows.some((row) => /-[NV]P$/.test(row[field])));
  const others = fields.filter(
    (field) => !spans.includes(field) && rows.some((row) => /\p{L}/u.test(row[field])),
  );
  return (column === 'xpos' ? (others.at(-1) ?? entities) : (entities ?? others[0])) ?? fields[0];
}

/** Finds the fields that `names`, a heading, does not give. */
function arrange(
  rows: string[][],
  fields: number,
  column: Column,
  names: string[] = [],
): Omit<Layout, 'separator'> {
  const all = Array.from({ length: fields }, (_, field) => field);
  const named = (kind: keyof typeof HEADINGS): number[] =>
    all.filter((field) => isHeadingOf(kind, names[field] ?? ''));
  const isNumber = (field: number): boolean =>
    isMostly(rows, (row) => NUMBER.test(row[field]) || !row[field]);
  const form = named('form')[0] ?? all.slice(0, -1).find((field) => !isNumber(field)) ?? 0;
  const numbers = all.filter((field) => field < form && isNumber(field));
  const repeats = (field: number): boolean =>
    isMostly(rows.slice(1), (row, before) => !row[field] || row[field] === rows[before][field]);
  const sentenceNumber = named('sentence')[0] ?? numbers.find(repeats);
  const tokenNumber = sentenceNumber === undefined ? numbers.at(-1) : undefined;
  const rest = all.filter((field) => field !== form && field !== sentenceNumber && !numbers.includes(field));
  const lemma = rest.length > 1 ? (named('lemma')[0] ?? findLemmas(rows, form, rest)) : undefined;
  const candidates = named('tag').length > 0 ? named('tag') : rest.filter((field) => field !== lemma);
  const tag = chooseTags(rows, candidates, column) ?? fields - 1;
  return { fields, form, tag, lemma, tokenNumber, sentenceNumber };
}

/** By its names, or in any language by a tag that no token has and that is not written as theirs are. */
function isHeading(first: string[], rows: string[][], { form, tag }: Pick<Layout, 'form' | 'tag'>): boolean {
  if (namesColumns(first)) return true;
  const [name, tags] = [first[tag], rows.map((row) => row[tag])];
  if (tags.length < 2 || tags.includes(name) || !/^\p{L}[\p{Ll} _-]{2}[\p{L} _-]*$/u.test(name)) return false;
  const shape = /^\p{Lu}/u.test(name) ? /^\p{Lu}\p{Ll}/u : /^\p{Ll}/u;
  const isUnlike = !tags.some((other) => shape.test(other) || other === name.toUpperCase());
  return isUnlike || isHeadingOf('tag', name) || (isHeadingOf('form', first[form]) && tags.length >= 100);
}

/** How a file of a token a line lays out its columns, if it is one. */
export function tsvLayout(sample: string[], column: Column): Layout | undefined {
  for (const separator of SEPARATORS) {
    const table = tableOf(sample, separator);
    if (table.length === 0) continue;
    const [first, ...later] = table.map(({ cells }) => cells);
    const hasHeading = isHeading(first, later, arrange(later, first.length, column));
    const rows = hasHeading ? later : [first, ...later];
    const layout = arrange(rows, first.length, column, hasHeading ? first : []);
    // Prose has spaces and commas too.
    const tagShape = separator === ' ' ? /^[^a-z]+$|:/ : /^\S+$/;
    const isToken = (row: string[]): boolean =>
      tagShape.test(row[layout.tag]) && (separator === '\t' || !row[layout.form].includes(' '));
    const hasWords = layout.form !== layout.sentenceNumber && rows.some((row) => row[layout.form]);
    if (rows.length === 0 || (hasWords && isMostly(rows, isToken)))
      return { ...layout, separator, heading: hasHeading ? table[0].line : undefined };
  }
  return undefined;
}
