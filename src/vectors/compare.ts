import { HalvecError } from '../base/errors.ts';
import { type Given, parseOptions, type Resolved } from '../base/options.ts';
import { startStage } from '../base/progress.ts';
import { pacer, searchInTurns } from './batches.ts';
import { changesInVectors } from './change.ts';
import { MOVEMENT, SEARCH } from './search-options.ts';
import {
  checkTables,
  marksOf,
  type Neighbor,
  paddingRowsOf,
  renameWords,
  selectRows,
  VectorTable,
} from './table.ts';

export interface ChangedContext {
  word: string;
  /** Its HAL counts with the word, before and after. */
  counts: [number, number];
}

export interface ContextChange {
  gained: ChangedContext[];
  lost: ChangedContext[];
}

/** What the counts of two spaces say of words that both have. */
export interface CountedChange {
  /** The words go by falling frequency. */
  scores(words: string[], signal?: AbortSignal): Promise<number[]>;
  contexts(words: string[]): Promise<ContextChange[]>;
}

/** It has contexts where both sets of vectors are spaces. */
export interface WordComparison extends Partial<ContextChange> {
  word: string;
  /** The share of neighbours that the two lists have in common, from 0 to 1. */
  overlap: number;
  before: Neighbor[];
  after: Neighbor[];
  /** For each word of `after`, its rank in `before` from 1, or null if it is not there. */
  formerRanks: (number | null)[];
  /** A tagger's training never saw the word. */
  unseen?: true;
}

export interface Movement {
  sharedWords: number;
  comparedWords: number;
  meanOverlap: number;
  /** By counts, a score is 0 for no more than chance and about 1 at most. By vectors, 1 is a usual change. */
  scoredBy: 'counts' | 'vectors';
  /** Highest score first. Their neighbours are drawn from the shared words only. */
  moved: (WordComparison & { score: number })[];
}

const ROWS_BETWEEN_PAUSES = 1024;
const PUNCTUATION = /^[\p{P}\p{S}]+$/u;

/** The two tables may spell a word differently, as a cased and a lower-cased one do. */
function ranksAmong(others: Neighbor[], table: VectorTable, list: Neighbor[]): (number | null)[] {
  const ranks = new Map(others.map(({ word }, index) => [table.indexOf(word), index + 1]));
  return list.map(({ word }) => ranks.get(table.indexOf(word)) ?? null);
}

function comparisonOf(
  before: VectorTable,
  after: VectorTable,
  word: string,
  was: Neighbor[],
  is: Neighbor[],
): WordComparison {
  // Only the lower-case table takes a word's forms for one.
  const lower = differInCase(before, after) ? (before.text?.cased ? after : before) : undefined;
  const formerRanks = ranksAmong(was, lower ?? before, is);
  const common = Math.min(
    ...[formerRanks, ranksAmong(is, lower ?? after, was)].map((ranks) => ranks.filter(Boolean).length),
  );
  const most = Math.max(was.length, is.length);
  const overlap = most === 0 ? 1 : common / most;
  return {
    word,
    overlap,
    before: was,
    after: is,
    formerRanks,
    ...marksOf(before, word),
    ...marksOf(after, word),
  };
}

/** Fails as a search would, and says which of the two tables lacks the word. */
export function checkIn(name: string, table: VectorTable, query: string): void {
  try {
    table.check(query);
  } catch (error) {
    if (error instanceof HalvecError) error.message = `${name}: ${error.message}`;
    throw error;
  }
}

/** A word's neighbours in two tables, each drawn from its own whole vocabulary. */
export function compareWord(
  before: VectorTable,
  after: VectorTable,
  word: string,
  options: { k?: number } = {},
): WordComparison {
  checkTables(before, after);
  const { k } = parseOptions(SEARCH, options);
  return comparisonOf(before, after, word, before.neighbors(word, { k }), after.neighbors(word, { k }));
}

/** Whether one table keeps _Porto_ apart from _porto_, and the other is known to have one row for both. */
export const differInCase = ({ text: first }: VectorTable, { text: second }: VectorTable): boolean =>
  Boolean(first && second && first.cased !== second.cased);

/** The commonest form stands for its word, so that parting a word's forms is not taken for a move. */
const inLowerCase = (table: VectorTable): VectorTable =>
  table.text?.cased ? renameWords(table, (word) => word.toLowerCase()) : table;

/** Both tables cut down to the words they share, so that a word missing from one is not taken for a move. */
async function sharedTables(before: VectorTable, after: VectorTable) {
  const rows: number[][] = [[], []];
  const isTaken = new Uint8Array(after.size);
  const pause = pacer();
  for (let row = 0; row < before.size; row++) {
    if (row % ROWS_BETWEEN_PAUSES === 0) await pause();
    let match = after.words.indexOfRow(before.words, row);
    if (match < 0) {
      match = after.indexOf(before.words.at(row));
      // A loose match yields to a word that is spelt exactly so.
      if (match < 0 || before.words.indexOfRow(after.words, match) >= 0) continue;
    }
    if (isTaken[match] || paddingRowsOf(before).includes(row)) continue;
    isTaken[match] = 1;
    rows[0].push(row);
    rows[1].push(match);
  }
  const earlier = selectRows(before, rows[0]);
  const later = new VectorTable({ ...selectRows(after, rows[1]), words: earlier.words });
  // A word is as frequent as it is in the table where it is rarer.
  const ranks = rows[0].map((row, place) => Math.max(row, rows[1][place]));
  return { earlier, later, byFrequency: [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]) };
}

export async function findMoved(
  before: VectorTable,
  after: VectorTable,
  { k, top, among, ...control }: Resolved<typeof MOVEMENT>,
  counted?: CountedChange,
  run = searchInTurns,
): Promise<Movement> {
  const { earlier, later, byFrequency } = await (differInCase(before, after)
    ? sharedTables(inLowerCase(before), inLowerCase(after))
    : sharedTables(before, after));
  const rows: number[] = [];
  for (const row of byFrequency) {
    if (rows.length === among) break;
    const hasVectors = [earlier, later].every((table) => table.vectorAt(row).some(Boolean));
    if (hasVectors && !PUNCTUATION.test(earlier.words.at(row))) rows.push(row);
  }
  if (rows.length === 0) throw new HalvecError('the two sets of vectors have no word in common.');
  const words = rows.map((row) => earlier.words.at(row));
  const advance = startStage(control, 'comparing', 'searches', 2 * words.length);
  const was = await earlier.neighborsBy(run, words, { k }, advance);
  const is = await later.neighborsBy(run, words, { k }, advance);
  const comparisons = words.map((word, place) => comparisonOf(earlier, later, word, was[place], is[place]));
  const scores = await (counted?.scores(words, control.signal) ??
    changesInVectors(earlier, later, rows, control.signal));
  const moved = comparisons
    .map((comparison, place) => ({ ...comparison, score: scores[place] }))
    .sort((a, b) => b.score - a.score || a.overlap - b.overlap)
    .slice(0, top);
  const contexts = await counted?.contexts(moved.map(({ word }) => word));
  return {
    sharedWords: earlier.size,
    comparedWords: words.length,
    meanOverlap: comparisons.reduce((sum, { overlap }) => sum + overlap, 0) / words.length,
    scoredBy: counted ? 'counts' : 'vectors',
    moved: moved.map((entry, place) => ({ ...entry, ...contexts?.[place] })),
  };
}

/** Finds the frequent words whose vectors changed most. It needs no common dimensions or axes. */
export async function mostMoved(
  before: VectorTable,
  after: VectorTable,
  options: Given<typeof MOVEMENT> = {},
): Promise<Movement> {
  const parsed = parseOptions(MOVEMENT, options);
  checkTables(before, after);
  return findMoved(before, after, parsed);
}
