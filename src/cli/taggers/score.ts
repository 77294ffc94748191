import type { Scores } from '../../api/score.ts';
import { formatCount } from '../../base/figures.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import type { Comparison } from '../../scoring/comparison.ts';
import { percent, pValue } from '../../scoring/figures.ts';
import { command } from '../command.ts';
import { numberTable } from '../print.ts';
import { reporting } from '../runs.ts';

type System = Scores['systems'][number];

const SHOWN_CONFUSIONS = 10;
/** A positional tagset has hundreds of tags; JSON holds them all. */
const SHOWN_TAGS = 50;

function describeOverall(systems: System[]): string {
  const count = (tokens: number | null): string => (tokens === null ? '-' : formatCount(tokens));
  const extras = (['listed', 'unlisted', 'upos', 'feats', 'lemmas'] as const).filter((part) =>
    systems.some((system) => system[part] != null),
  );
  const shares = ['accuracy', 'known', 'unknown', ...extras] as const;
  const hasUnlisted = systems.some(({ unlistedTokens }) => unlistedTokens !== null);
  const rows = systems.map((system) => [
    system.name,
    ...shares.map((part) => percent(system[part])),
    ...[system.tokens, system.unknownTokens, ...(hasUnlisted ? [system.unlistedTokens] : [])].map(count),
  ]);
  const counts = ['tokens', 'unknown tokens', ...(hasUnlisted ? ['unlisted tokens'] : [])];
  return numberTable([['system', ...shares, ...counts], ...rows]);
}

function describeCoverage(systems: System[]): string[] {
  const lines = systems
    .filter(({ unscoredTokens }) => unscoredTokens > 0)
    .map(
      ({ name, unscoredTokens }) =>
        `The gold covers only the opening of ${name}: its last ${formatCount(unscoredTokens)} tokens are not scored.`,
    );
  return lines.length > 0 ? [lines.join('\n')] : [];
}

function matrix<Cell>(names: string[], cells: Cell[][], format: (cell: Cell) => string): string {
  const rows = cells.map((row, index) => [
    `${index + 1} ${names[index]}`,
    ...row.map((cell, column) => (column === index ? '-' : format(cell))),
  ]);
  return numberTable([['', ...names.map((_, index) => `${index + 1}`)], ...rows]);
}

export const describePairs = (names: string[], { complementarity, significance }: Comparison): string[] => [
  `Complementarity: % of the row's errors that the column has right\n${matrix(names, complementarity, percent)}`,
  `Significance: p of the difference in accuracy, paired by sentence\n${matrix(names, significance, pValue)}`,
];

function describeComparison({ systems, comparison }: Scores): string[] {
  if (!comparison) return [];
  const names = systems.map(({ name }) => name);
  const bounds = `Random selection ${percent(comparison.random)}, oracle ${percent(comparison.oracle)}`;
  return [bounds, ...describePairs(names, comparison)];
}

function describeSegmentation(systems: System[]): string[] {
  const units = ['sentences', 'tokens', 'words', 'tags'] as const;
  const rows = systems.map(({ name, segmentation }) => [
    name,
    ...units.map((unit) => percent(segmentation?.[unit].f1)),
  ]);
  return systems.some((system) => system.segmentation)
    ? [numberTable([['F1 from text', ...units], ...rows])]
    : [];
}

function describeTags(systems: System[]): string {
  const measures = systems.length === 1 ? (['precision', 'recall', 'f1'] as const) : (['f1'] as const);
  const headings =
    systems.length === 1 ? ['precision', 'recall', 'F1'] : systems.map(({ name }) => `F1 ${name}`);
  const rows = systems[0].tags
    .slice(0, SHOWN_TAGS)
    .map(({ tag, tokens }, index) => [
      tag,
      formatCount(tokens),
      ...systems.flatMap(({ tags }) => measures.map((measure) => percent(tags[index][measure]))),
    ]);
  return numberTable([['tag', 'tokens', ...headings], ...rows]);
}

function describeConfusions({ name, confusions }: System): string[] {
  const rows = confusions
    .slice(0, SHOWN_CONFUSIONS)
    .map(({ gold, given, tokens }) => [gold, given, formatCount(tokens)]);
  return rows.length > 0
    ? [`Commonest confusions of ${name}\n${numberTable([['gold', 'given', 'tokens'], ...rows], 2)}`]
    : [];
}

const describe = (scores: Scores): string =>
  [
    describeOverall(scores.systems),
    ...describeCoverage(scores.systems),
    ...describeComparison(scores),
    ...describeSegmentation(scores.systems),
    describeTags(scores.systems),
    ...scores.systems.flatMap(describeConfusions),
  ].join('\n\n');

export const score = command({
  name: 'score',
  summary: 'score models and tagged files against a gold corpus, side by side',
  options: schemas.score,
  arguments: ['gold', 'systems'],
  examples: [
    'score test.txt pt.model',
    'score test.txt other-tagger.txt --train train.txt',
    'score test.conllu pt.model udpipe.conllu --plain-text',
    'score gold.xml krnnt.plain wcrft2.xml --lexicon pl.lexicon',
  ],
  run: reporting(library.score, describe),
});
