import { isMostly } from '../../annotated/formats/layout.ts';
import { Tally } from '../../annotated/tally.ts';
import { fileError, inputError } from '../../base/errors.ts';
import { unquoted } from '../../io/cells.ts';
import { readLines } from '../../io/lines.ts';

export interface Analogy {
  /** The first is to the second as the third is to the fourth. */
  words: string[];
  section?: string;
}

export interface WordPair {
  words: [string, string];
  score: number;
}

export interface WordPairs {
  pairs: WordPair[];
  /** The heading of the scores, or their column's number, where the file has several columns of numbers. */
  column?: string;
}

interface Line {
  number: number;
  fields: string[];
  section?: string;
}

const SEPARATORS = [/\t/, /;/, /,/, /\|/, /\s+/];
const SCORE = /^[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
/** What no header calls a column. */
const NO_SCORE = /^(?:-?inf(?:inity)?|nan|n\/?a|null|#.*|\P{L}+)$/iu;
const SCORE_HEADING =
  /mean|average|avg|score|sim|gold|m[eé]dia|[sś]redni|podobie|rating|(?<!\p{L})nota|ocena/iu;
/** Counts, spreads and numberings, which stand beside the scores. */
const SIDE_HEADING =
  /(?<!\p{L})(?:n|no|num|nr|id|sd|dp|std|stdev|var)(?!\p{L})|raters|judges|annotators|anotadores|freq|votes|count|number|deviation|variance|avaliadores|desvio|liczba|odchylenie/iu;
const SECTION = /^\s*"?:/;
/** Such as `a b c d` or `word1 word2 word3 word4`. */
const ANALOGY_HEADER = /^(.*)[a1]\t\1[b2]\t\1[c3]\t\1[d4]$/i;
const SAMPLE_LINES = 200;

/** Splits a line; a field in double quotes may hold the separator. */
function splitFields(line: string, separator: RegExp): string[] {
  const fields: string[] = [];
  let isOpen = false;
  for (const [index, piece] of line.split(new RegExp(`(${separator.source})`)).entries()) {
    if (isOpen) fields[fields.length - 1] += piece;
    else if (index % 2 === 0) fields.push(piece.trimStart());
    if (index % 2 === 0) isOpen = isOpen ? !piece.trimEnd().endsWith('"') : /^\s*"[^"]+$/.test(piece);
  }
  const values = fields.map((field) => (field.trim() === '""' ? '' : unquoted(field.trim())));
  return values.slice(0, values.findLastIndex(Boolean) + 1);
}

/** The lines that are not blank, split at the separator with which most of them `fit`. Comments go apart. */
async function readTable(
  path: string,
  encoding: string | undefined,
  fits: (fields: string[]) => boolean,
): Promise<{ lines: Line[]; comments: string[][] }> {
  const comments: string[] = [];
  const texts: { number: number; text: string; section?: string }[] = [];
  let section: string | undefined;
  for await (const { lines, firstLine } of readLines(path, { encoding })) {
    for (const [index, line] of lines.entries()) {
      if (SECTION.test(line)) section = line.match(/[^\s":,;|]+/g)?.join(' ');
      else if (/^\s*"?#/.test(line)) comments.push(line.replace('#', '').trim());
      else if (/[^\s,;]/.test(line)) texts.push({ number: firstLine + index, text: line.trim(), section });
    }
  }
  if (texts.length === 0) throw fileError(path, 'the file holds nothing to evaluate on.');
  const sample = texts.slice(0, SAMPLE_LINES);
  const fitting = SEPARATORS.map((mark) => sample.filter(({ text }) => fits(splitFields(text, mark))).length);
  const separator = SEPARATORS[fitting.indexOf(Math.max(...fitting))];
  return {
    lines: texts.map(({ text, ...place }) => ({ ...place, fields: splitFields(text, separator) })),
    comments: comments.map((text) => splitFields(text, separator)),
  };
}

/** Four words a line; lines that open with a colon name sections. */
export async function readAnalogies(path: string, encoding?: string): Promise<Analogy[]> {
  const isQuestion = (fields: string[]): boolean => fields.length === 4 && fields.every(Boolean);
  const { lines } = await readTable(path, encoding, isQuestion);
  return lines
    .slice(ANALOGY_HEADER.test(lines[0].fields.join('\t')) ? 1 : 0)
    .map(({ number, fields, section }) => {
      const words = isQuestion(fields) ? fields : fields.join(' ').split(/\s+/);
      if (isQuestion(words)) return { words, section };
      const example = 'such as "Atenas Grécia Paris França", or with tabs between if a word holds a space';
      throw inputError(path, number, `wanted four words, ${example}; found ${words.length}.`);
    });
}

/** The first number that has two fields before it, else one that opens the line; -1 if there is neither. */
function scoreColumn(fields: string[]): number {
  const column = fields.findIndex((field, index) => index >= 2 && SCORE.test(field));
  return column < 0 && fields.length >= 3 && SCORE.test(fields[0]) ? 0 : column;
}

/** Words vary more than a part of speech or a kind of relation does, and are not row numbers. */
function wordColumns(lines: Line[], score: number): number[] {
  const variety = (column: number): number => {
    const words = lines.map(({ fields }) => fields[column] ?? '').filter((field) => !SCORE.test(field));
    return [...new Set(words)].join('').length;
  };
  const columns = Array.from({ length: score || lines[0].fields.length }, (_, column) => ({
    column,
    variety: variety(column),
  }));
  return columns
    .filter(({ variety }) => variety > 0)
    .sort((a, b) => b.variety - a.variety)
    .map(({ column }) => column);
}

/** Which of several columns of numbers holds the scores. Nothing, if the first may be a count of raters. */
function chooseScores(lines: Line[], numeric: number[], headings: string[] = []): number | undefined {
  const likely = numeric.filter((column) => !SIDE_HEADING.test(headings[column] ?? ''));
  // Headings that differ only in a number are those of single raters.
  const stems = headings.map((heading) => heading.replace(/\d+/g, ''));
  const isOfAll = (stem = ''): boolean => stems.indexOf(stem) === stems.lastIndexOf(stem);
  const named = likely.find((column) => SCORE_HEADING.test(headings[column] ?? '') && isOfAll(stems[column]));
  const isWhole = (column: number): boolean =>
    lines.every(({ fields }) => !/[.,]/.test(fields[column] ?? ''));
  return named ?? (isWhole(likely[0]) && !likely.every(isWhole) ? undefined : likely[0]);
}

/** Two words and a score a line, perhaps under a header and among other columns. */
export async function readWordPairs(path: string, encoding?: string): Promise<WordPairs> {
  const { lines: all, comments } = await readTable(path, encoding, (fields) => scoreColumn(fields) >= 0);
  const start = all.findIndex(({ fields }) => scoreColumn(fields) >= 0);
  const wanted = 'wanted two words and a score, such as "tigre<tab>gato<tab>7.35".';
  if (start < 0) throw inputError(path, all[0].number, wanted);
  const lines = all.slice(start);
  // Not the first pair's alone: if that lacks its score, a later column of numbers would take the place.
  const columns = new Tally();
  for (const { fields } of lines) columns.add(String(scoreColumn(fields)));
  const firstNumber = columns
    .ranked()
    .map(([column]) => Number(column))
    .find((column) => column >= 0) as number;
  const [first, second] = wordColumns(lines, firstNumber);
  // Above the pairs there may be titles and one header. Any other line is a pair whose score is missing.
  const above = all.slice(0, start).filter(({ fields }) => fields.length > 1);
  const header = above.findIndex(({ fields }) => fields.length === lines[0].fields.length);
  const faulty = above.find(
    ({ fields }, index) => header < 0 || index > header || NO_SCORE.test(fields[firstNumber] ?? ''),
  );
  if (faulty) throw inputError(path, faulty.number, wanted);
  const width = lines[0].fields.length;
  const headings = above[header]?.fields ?? comments.findLast(({ length }) => length === width);
  const numeric = [...lines[0].fields.keys()].filter(
    (column) =>
      (column >= firstNumber || SCORE_HEADING.test(headings?.[column] ?? '')) &&
      isMostly(lines, ({ fields }) => SCORE.test(fields[column] ?? '')),
  );
  const hasChoice = numeric.length > 1;
  const chosen = hasChoice ? chooseScores(lines, numeric, headings) : firstNumber;
  const score = chosen ?? firstNumber;
  const pairs = lines.map(({ number, fields }): WordPair => {
    const isWhole = SCORE.test(fields[score] ?? '') && fields[first] && fields[second];
    if (!isWhole) throw inputError(path, number, wanted);
    return { words: [fields[first], fields[second]], score: Number(fields[score].replace(',', '.')) };
  });
  if (chosen === undefined) {
    const problem = `columns ${numeric.map((column) => column + 1).join(', ')} hold numbers, and nothing says which are the scores.`;
    throw inputError(path, lines[0].number, `${problem} Add a header that calls that column "score".`);
  }
  return { pairs, column: hasChoice ? headings?.[score] || String(score + 1) : undefined };
}
