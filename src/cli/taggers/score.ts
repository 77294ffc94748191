import type { Scores } from '../../api/score.ts';
import { formatCount } from '../../base/figures.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import type { Agreement } from '../../scoring/agreement.ts';
import type { Comparison } from '../../scoring/comparison.ts';
import { percent, pValue } from '../../scoring/figures.ts';
import { command } from '../command.ts';
import { numberTable } from '../print.ts';
import { reporting } from '../runs.ts';
import { describeErrors } from './score-errors.ts';

type System = Scores['systems'][number];

const MEASURES = ['precision', 'recall', 'f1'] as const;
const SHOWN_CONFUSIONS = 10;
/** A positional tagset has hundreds of tags; JSON holds them all. */
const SHOWN_TAGS = 50;

const SHARE_HEADINGS: Record<string, string> = { listed: 'in dictionary', unlisted: 'outside it' };
export const headingOf = (share: string): string => SHARE_HEADINGS[share] ?? share;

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
  const counts = ['tokens', 'unknown tokens', ...(hasUnlisted ? ['tokens outside it'] : [])];
  return numberTable([['system', ...shares.map(headingOf), ...counts], ...rows]);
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
  const bounds = `Taking each tag from one of them: at random ${percent(comparison.random)}, at best ${percent(comparison.oracle)}`;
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

/** One system's three measures for each kind of thing, or the F1 of each of several. */
function describeKinds(
  systems: System[],
  headings: string[],
  rowsOf: (system: System) => [string, number, Agreement][] | undefined,
): string[] {
  const byKind = systems.map((system) => new Map(rowsOf(system)?.map(([kind, , shares]) => [kind, shares])));
  const counts = new Map(
    systems.flatMap((system) => rowsOf(system)?.map(([kind, count]) => [kind, count] as const) ?? []),
  );
  const measures = systems.length === 1 ? MEASURES : (['f1'] as const);
  const names =
    systems.length === 1 ? ['precision', 'recall', 'F1'] : systems.map(({ name }) => `F1 ${name}`);
  const rows = [...counts]
    .slice(0, SHOWN_TAGS)
    .map(([kind, count]) => [
      kind,
      formatCount(count),
      ...byKind.flatMap((shares) => measures.map((measure) => percent(shares.get(kind)?.[measure]))),
    ]);
  return rows.length > 0 ? [numberTable([[...headings, ...names], ...rows])] : [];
}

function describeEntities(systems: System[]): string[] {
  const rows = systems.map(({ name, entities }) => [
    name,
    ...MEASURES.map((measure) => percent(entities?.[measure])),
  ]);
  return [
    numberTable([['entities', 'precision', 'recall', 'F1'], ...rows]),
    ...describeKinds(systems, ['type', 'entities'], ({ entityTypes }) =>
      entityTypes?.map((row) => [row.type, row.entities, row]),
    ),
  ];
}

const describeTags = (systems: System[]): string[] => [
  ...describeKinds(systems, ['feature', 'tokens'], ({ features }) =>
    features?.map((row) => [row.feature, row.tokens, row]),
  ),
  ...describeKinds(systems, ['tag', 'tokens'], ({ tags }) => tags.map((row) => [row.tag, row.tokens, row])),
  ...systems.flatMap(describeConfusions),
];

function describeConfusions({ name, confusions }: System): string[] {
  const rows = confusions
    .slice(0, SHOWN_CONFUSIONS)
    .map(({ gold, given, tokens }) => [gold, given, formatCount(tokens)]);
  return rows.length > 0
    ? [`Commonest confusions of ${name}\n${numberTable([['gold', 'given', 'tokens'], ...rows], 2)}`]
    : [];
}

function describe(scores: Scores, { html }: { html?: string }): string {
  const { systems } = scores;
  const hasEntities = systems.some(({ entities }) => entities);
  return [
    ...(hasEntities
      ? [
          ...describeEntities(systems),
          `By token, where the many O flatter any tagger\n${describeOverall(systems)}`,
        ]
      : [describeOverall(systems)]),
    ...describeCoverage(systems),
    ...describeComparison(scores),
    ...describeSegmentation(systems),
    ...(hasEntities ? [] : describeTags(systems)),
    ...(html === undefined ? systems.flatMap(describeErrors) : [`The errors are in ${html}.`]),
  ].join('\n\n');
}

export const score = command({
  name: 'score',
  summary: 'score models and tagged files against a gold corpus, side by side',
  options: schemas.score,
  arguments: ['gold', 'systems'],
  examples: [
    'score test.txt pt.model',
    'score test.txt pt.model --errors',
    'score test.txt other-tagger.txt --train train.txt',
    'score test.conllu pt.model udpipe.conllu --plain-text',
    'score gold.xml krnnt.plain wcrft2.xml --lexicon pl.lexicon',
  ],
  run: reporting(library.score, describe),
});
