import type { CompareOptions, Comparison } from '../../api/compare.ts';
import { formatCount, formatPercent } from '../../base/figures.ts';
import type { WordComparison } from '../../vectors/compare.ts';
import { withControl } from '../control.ts';
import { type AddCommand, examples, integer, jsonOption } from '../options.ts';
import { formatTable, printResult } from '../print.ts';
import { marked, neighborCells } from './describe.ts';
import { addReadingOptions, countOption, VECTORS } from './reading.ts';
import { joinExpressions } from './typed.ts';

const NEIGHBORS_IN_BRIEF = 3;

/** Where a neighbour stood before. */
function change(formerRank: number | null, rank: number): string {
  if (formerRank === null) return 'new';
  return formerRank === rank ? '' : `was ${formerRank}`;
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
  return `${marked(comparison)}: ${formatPercent(overlap)} overlap\n${table}`;
}

function describe(comparison: Comparison): string {
  if ('words' in comparison) return comparison.words.map(sideBySide).join('\n\n');
  const { sharedWords, comparedWords, meanOverlap, moved } = comparison;
  const rows = moved.map((entry) => [
    marked(entry),
    formatPercent(entry.overlap),
    ...[entry.before, entry.after].map((list) => list.slice(0, NEIGHBORS_IN_BRIEF).map(marked).join(', ')),
  ]);
  const scope = `the ${formatCount(comparedWords)} most frequent of ${formatCount(sharedWords)} shared words`;
  const table = formatTable([['word', 'overlap', 'before', 'after'], ...rows], [1]);
  return `Neighbours overlap by ${formatPercent(meanOverlap)} over ${scope}. These moved most:\n\n${table}`;
}

export const addCompare: AddCommand = (program) => {
  const command = program
    .command('compare')
    .description('set the neighbours in two sets of vectors side by side, or find the words that moved most')
    .argument('<before>', VECTORS)
    .argument('<after>', 'another, of any vocabulary and dimensions')
    .argument('[word...]', 'default: the words that moved most')
    .addOption(countOption())
    .option('--top <n>', 'how many moved words to list (default: 20)', integer)
    .option('--among <n>', 'how many of the most frequent shared words to examine (default: 2000)', integer)
    .addOption(jsonOption());
  addReadingOptions(command)
    .addHelpText('after', examples('compare space tagger.model ele ontem', 'compare space cbow.txt --top 50'))
    .action(
      async (
        before: string,
        after: string,
        words: string[],
        options: CompareOptions & { json?: boolean },
      ) => {
        const { compare } = await import('../../api/compare.ts');
        const queries = joinExpressions(words);
        const result = await withControl((control) =>
          compare({ ...options, ...control, before, after, queries }),
        );
        await printResult(result, options, describe);
      },
    );
};
