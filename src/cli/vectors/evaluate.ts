import type { Evaluation, Evaluations } from '../../api/evaluate.ts';
import { formatCount, formatPercent } from '../../base/figures.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import type { Certainty } from '../../scoring/evaluation/bootstrap.ts';
import type { HeldOutScore } from '../../scoring/evaluation/quick-tagger.ts';
import { percent } from '../../scoring/figures.ts';
import { command } from '../command.ts';
import { withControl } from '../control.ts';
import { formatTable, printResult } from '../print.ts';
import { printable } from './describe.ts';

const SIGNIFICANT = 0.05;

/** A label and the number of items, then one system's cells. A title stands alone. */
type Row = string[];

function rowOf(
  label: string,
  score: number | null,
  covered: number,
  set: Certainty & { total: number },
): Row {
  const { total, interval, versusFirst: lead } = set;
  const sign = lead && lead.difference > 0 ? '+' : '';
  return [
    `  ${label}`,
    formatCount(total),
    percent(score),
    interval ? `${percent(interval[0])} to ${percent(interval[1])}` : '-',
    total > 0 ? formatPercent(covered / total) : '-',
    lead ? `${sign}${percent(lead.difference)}${lead.p < SIGNIFICANT ? '*' : ' '}` : '',
  ];
}

const taggerRows = ({ unknown, ...all }: HeldOutScore, suffix = ''): Row[] => [
  rowOf(`all tokens${suffix}`, all.accuracy, all.covered, all),
  rowOf(`unknown words${suffix}`, unknown.accuracy, unknown.covered, unknown),
];

const rowsOf = ({ analogies, similarity, purity = [], tagging = [] }: Evaluation): Row[] => [
  ...analogies.flatMap(({ file, sections, ...all }) => [
    [`Analogies: ${file}`],
    ...[{ name: 'all questions', ...all }, ...sections].map((set) =>
      rowOf(printable(set.name), set.accuracy, set.answered, set),
    ),
  ]),
  ...similarity.flatMap((set) => [
    [`Similarity: ${set.file}${set.column ? `, column ${printable(set.column)}` : ''}`],
    rowOf('Spearman × 100', set.spearman, set.answered, set),
  ]),
  ...purity.flatMap((set) => [
    [`Neighbours with the same tag: ${set.file}`],
    rowOf('all words', set.purity, set.answered, set),
  ]),
  ...tagging.flatMap((set) => [
    [`Tagging: ${set.file}, trained on ${formatCount(set.trainingTokens)} tokens`],
    ...taggerRows(set),
    ...taggerRows(set.withoutVectors, ', no vectors'),
  ]),
];

/** The lines of one system's columns, under its name. */
function columnsOf(name: string, rows: Row[], isFirst: boolean): string[] {
  const headings = ['score', '95% interval', 'covered', 'vs first'].slice(0, isFirst ? -1 : undefined);
  const cells = rows.map((row) => row.slice(2, 2 + headings.length));
  return [name, ...formatTable([headings, ...cells], [...headings.keys()]).split('\n')];
}

export function describeEvaluations({ systems, commonWords }: Evaluations): string {
  const rows = systems.map(rowsOf);
  const isTitle = (row: Row): boolean => row.length === 1;
  const labels = formatTable(
    [[], ['', 'items'], ...rows[0].map((row) => (isTitle(row) ? [] : row.slice(0, 2)))],
    [1],
  );
  const blocks = systems.map(({ name }, index) => columnsOf(name, rows[index], index === 0));
  const lines = labels
    .split('\n')
    .map((label, line) => [label, ...blocks.map((block) => `  ${block[line]}`)]);
  // Titles run across the columns, so they must not widen the first.
  const [names, headings, ...body] = formatTable(lines).split('\n');
  return [
    names,
    headings,
    ...body.map((line, index) => (isTitle(rows[0][index]) ? rows[0][index][0] : line)),
    ...(systems.length > 1
      ? ['', `vs first: on the items that both cover; * marks p < ${SIGNIFICANT}, paired.`]
      : []),
    ...(commonWords ? [`Only the ${formatCount(commonWords)} words that all have in common were used.`] : []),
  ].join('\n');
}

export const evaluate = command({
  name: 'evaluate',
  summary: 'measure vectors on analogies, word similarity and tagging, side by side',
  options: schemas.evaluate,
  arguments: ['vectors'],
  examples: [
    'evaluate space --analogies LX-4WAnalogiesBr.txt --similarity LX-SimLex-999.txt',
    'evaluate space cbow.vec glove.txt --analogies questions.txt --common',
    'evaluate space cbow.vec --tagging train.conllu --purity train.conllu --json',
  ],
  async run(options, extras) {
    const vectors = [options.vectors].flat();
    const result = await withControl((control) => library.evaluate({ ...options, ...control, vectors }));
    const { name: _, ...only } = result.systems[0];
    await printResult(vectors.length > 1 ? result : only, extras, () => describeEvaluations(result));
  },
});
