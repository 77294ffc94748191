import type { Comparison } from '../../api/compare.ts';
import { formatCount, formatPercent } from '../../base/figures.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import type { ChangedContext, WordComparison } from '../../vectors/compare.ts';
import { command } from '../command.ts';
import { formatTable, printResult } from '../print.ts';
import { controlled } from '../runs.ts';
import { marked, neighborCells, printable } from './describe.ts';
import { joinExpressions } from './typed.ts';

const WORDS_IN_BRIEF = 3;

/** Where a neighbour stood before. */
function change(formerRank: number | null, rank: number): string {
  if (formerRank === null) return 'new';
  return formerRank === rank ? '' : `was ${formerRank}`;
}

/** Each context with its counts before and after. */
function contextLines({ gained = [], lost = [] }: WordComparison): string[] {
  const cell = ({ word, counts }: ChangedContext): string => `${printable(word)} (${counts.join('/')})`;
  return Object.entries({ gained, lost }).flatMap(([name, contexts]) =>
    contexts.length > 0 ? `${name.padEnd(6)}  ${contexts.map(cell).join('  ')}` : [],
  );
}

function sideBySide(comparison: WordComparison): string {
  const { before, after, overlap, formerRanks } = comparison;
  const rows = Array.from({ length: Math.max(before.length, after.length) }, (_, rank) => [
    String(rank + 1),
    ...neighborCells(before[rank]),
    '',
    ...neighborCells(after[rank]),
    after[rank] ? change(formerRanks[rank], rank + 1) : '',
  ]);
  const table = formatTable([['', 'before', '', '', 'after'], ...rows], [0, 2, 5]);
  return `${marked(comparison)}: ${formatPercent(overlap)} overlap\n${[table, ...contextLines(comparison)].join('\n')}`;
}

function describe(comparison: Comparison): string {
  if ('words' in comparison) return comparison.words.map(sideBySide).join('\n\n');
  const { sharedWords, comparedWords, meanOverlap, scoredBy, moved } = comparison;
  const lists = scoredBy === 'counts' ? (['gained', 'lost'] as const) : (['before', 'after'] as const);
  const shown = (score: number): string => score.toFixed(scoredBy === 'counts' ? 3 : 1);
  const changed = moved.filter(({ score, overlap }) => Number(shown(score)) > 0 || overlap < 1);
  const rows = changed.map((entry) => [
    marked(entry),
    shown(entry.score),
    formatPercent(entry.overlap),
    ...lists.map((list) => (entry[list] ?? []).slice(0, WORDS_IN_BRIEF).map(marked).join(', ')),
  ]);
  const scope = `the ${formatCount(comparedWords)} most frequent of ${formatCount(sharedWords)} shared words`;
  const table = formatTable([['word', 'score', 'overlap', ...lists], ...rows], [1, 2]);
  const verdict = changed.length > 0 ? `these moved most:\n\n${table}` : 'none has moved.';
  return `Neighbours overlap by ${formatPercent(meanOverlap)} over ${scope}. By their ${scoredBy}, ${verdict}`;
}

export const compare = command({
  name: 'compare',
  summary: 'set the neighbours in two sets of vectors side by side, or find the words that moved most',
  options: schemas.compare,
  arguments: ['before', 'after'],
  words: 'default: the words that moved most',
  examples: ['compare space tagger.model ele ontem', 'compare space cbow.txt --top 50'],
  async run(options, extras) {
    const queries = joinExpressions(extras.words);
    await printResult(await controlled(library.compare)({ ...options, queries }), extras, describe);
  },
});
