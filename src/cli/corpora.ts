import type { RevisionReport, Suspect } from '../annotated/revision/reviser.ts';
import type { CorpusStats } from '../annotated/stats.ts';
import { Tally } from '../annotated/tally.ts';
import type { CorpusSize } from '../api/corpus.ts';
import { counted, formatCount } from '../base/figures.ts';
import * as library from '../library.ts';
import * as schemas from '../options/index.ts';
import type { Reanalysis } from '../segmentation/reanalyse.ts';
import { command, type Family } from './command.ts';
import { formatTable, numberTable } from './print.ts';
import { controlled, reporting, streaming } from './runs.ts';

const describeSize = ({ sentences, tokens }: CorpusSize): string =>
  `${counted(sentences, 'sentence')}, ${counted(tokens, 'token')}`;

function describeStats(stats: CorpusStats): string {
  const columns = stats.inputs.length > 1 ? [...stats.inputs, { ...stats, name: 'total' }] : stats.inputs;
  const tags = columns.map((column) => new Map(Object.entries(column.tags)));
  const rows = [
    ['tag', ...columns.map(({ name }) => name)],
    ...Object.keys(stats.tags).map((tag) => [
      tag,
      ...tags.map((counts) => formatCount(counts.get(tag) ?? 0)),
    ]),
    [],
    ['tags', ...tags.map((counts) => formatCount(counts.size))],
    ...(['forms', 'tokens', 'sentences'] as const).map((unit) => [
      unit,
      ...columns.map((column) => formatCount(column[unit])),
    ]),
  ];
  return numberTable(rows);
}

function describeRevision(report: CorpusSize & RevisionReport): string {
  const suspects = (problem: string, list: Suspect[]): string[] =>
    list.map(
      ({ file, line, text, count }) =>
        `${file}:${line}: ${problem}: ${text}${count > 1 ? ` (${count} times)` : ''}`,
    );
  const rules = new Tally();
  for (const { rule } of report.removed) rules.add(rule);
  return [
    ...report.removed.map(({ file, line, rule, text }) => `${file}:${line}: removed, ${rule}: ${text}`),
    ...suspects('foreign character', report.foreignWords),
    ...suspects('unknown tag', report.unknownTags),
    ...report.unusedCorrections.map((wrong) => `correction matched nothing: ${wrong}`),
    ...rules.ranked().map(([rule, count]) => `removed ${formatCount(count)}: ${rule}`),
    `kept ${describeSize(report)}`,
  ].join('\n');
}

const describeReanalysis = (report: CorpusSize & Reanalysis): string =>
  `${describeSize(report)}; ${formatCount(report.unlisted)} not in the dictionary, ${formatCount(report.resegmented)} cut otherwise`;

const convert = command({
  name: 'convert',
  summary: 'write a corpus in another format',
  options: schemas.corpusConvert,
  arguments: ['inputs'],
  defaults: { output: '-' },
  examples: ['corpus convert train.txt -o train.conllu', 'corpus convert ewt.conllu --column xpos --to tsv'],
  run: streaming(library.corpusConvert, describeSize),
});

const stats = command({
  name: 'stats',
  summary: "count each input's tags, tokens and sentences",
  options: schemas.corpusStats,
  arguments: ['inputs'],
  examples: ['corpus stats train.txt test.txt'],
  run: reporting(library.corpusStats, describeStats),
});

const split = command({
  name: 'split',
  summary: 'deal sentences out to training and test files',
  options: schemas.corpusSplit,
  arguments: ['inputs'],
  examples: ['corpus split corpus.txt -o parts', 'corpus split corpus.conllu --folds 10 -o folds'],
  run: reporting(controlled(library.corpusSplit), ({ files }) =>
    formatTable(files.map((file) => [file.path, describeSize(file)])),
  ),
});

const revise = command({
  name: 'revise',
  summary: "clean a corpus in Mac-Morpho's original annotation, and list what was removed",
  options: schemas.corpusRevise,
  arguments: ['inputs'],
  examples: [
    'corpus revise mac_morpho/ --encoding latin1 -o revised.txt > report.txt',
    'corpus revise mac_morpho/ --encoding latin1 --corrections fixes.tsv -o revised.txt',
  ],
  run: streaming(library.corpusRevise, describeRevision, 'report'),
});

const reanalyse = command({
  name: 'reanalyse',
  alias: 'reanalyze',
  summary: "give each gold token a dictionary's readings as its candidates",
  options: schemas.corpusReanalyse,
  arguments: ['inputs'],
  examples: ['corpus reanalyse nkjp/ --lexicon pl.lexicon -o reanalysed.xml'],
  run: streaming(library.corpusReanalyse, describeReanalysis, 'report'),
});

export const corpus: Family = {
  name: 'corpus',
  summary: 'convert, count, split, revise and reanalyse tagged corpora',
  examples: ['corpus stats train.txt test.txt', 'corpus split --help'],
  members: [convert, stats, split, revise, reanalyse],
};

export const lexicon = command({
  name: 'lexicon',
  summary: 'compile a morphological dictionary for train --lexicon',
  options: schemas.lexicon,
  arguments: ['input'],
  examples: ['lexicon sgjp.tab.gz -o pl.lexicon', 'train nkjp/ --lexicon pl.lexicon -o pl.model'],
  run: reporting(
    controlled(library.lexicon),
    ({ bytes }, { output }) => `${output}: ${(bytes / 2 ** 20).toFixed(1)} MB`,
  ),
});
