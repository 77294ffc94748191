import { type Command, Option } from 'commander';
import { WRITTEN_FORMATS } from '../../annotated/formats/names.ts';
import type { RevisionReport, Suspect } from '../../annotated/revision/reviser.ts';
import type { CorpusStats } from '../../annotated/stats.ts';
import { Tally } from '../../annotated/tally.ts';
import type { CorpusSize } from '../../api/corpus.ts';
import { counted, formatCount } from '../../base/figures.ts';
import type { Reanalysis } from '../../segmentation/reanalyse.ts';
import { withControl } from '../control.ts';
import { type AddCommand, encodingOption, examples, integer, jsonOption } from '../options.ts';
import { outputOf, outputOption, printAside, printReport } from '../output.ts';
import { formatTable, printResult } from '../print.ts';
import { columnOption, corpusFormatOption, tagsetOption } from './options.ts';

const library = () => import('../../api/corpus.ts');

const toOption = (fallback: string): Option =>
  new Option('--to <format>', `the output's format (default: ${fallback})`).choices(WRITTEN_FORMATS);

const subcommand = (corpus: Command, name: string, description: string): Command =>
  corpus
    .command(name)
    .description(description)
    .argument('<input...>', 'tagged files, folders, quoted globs, or - for standard input')
    .addOption(corpusFormatOption())
    .addOption(columnOption())
    .addOption(tagsetOption())
    .addOption(encodingOption())
    .addOption(jsonOption());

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
  return formatTable(
    rows,
    columns.map((_, index) => index + 1),
  );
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
  `${describeSize(report)}; ${formatCount(report.unlisted)} unlisted, ${formatCount(report.resegmented)} cut otherwise`;

function addConvert(corpus: Command): void {
  subcommand(corpus, 'convert', 'write a corpus in another format')
    .addOption(outputOption())
    .addOption(toOption("as the output's extension says, else the input's"))
    .addHelpText(
      'after',
      examples(
        'corpus convert train.txt -o train.conllu',
        'corpus convert ewt.conllu --column xpos --to tsv',
      ),
    )
    .action(async (inputs: string[], options) => {
      const { corpusConvert } = await library();
      const size = await withControl(({ signal }) =>
        corpusConvert({ inputs, ...options, output: outputOf(options), signal }),
      );
      await printAside(size, options, describeSize);
    });
}

function addStats(corpus: Command): void {
  subcommand(corpus, 'stats', "count each input's tags, tokens and sentences")
    .addHelpText('after', examples('corpus stats train.txt test.txt'))
    .action(async (inputs: string[], options) => {
      const { corpusStats } = await library();
      await printResult(await corpusStats({ inputs, ...options }), options, describeStats);
    });
}

function addSplit(corpus: Command): void {
  subcommand(corpus, 'split', 'deal sentences out to training and test files')
    .requiredOption('-o, --output <folder>', 'where to write the files')
    .option('--every <n>', 'test on one sentence in n (default: 10)', integer)
    .option('--folds <k>', 'write k pairs of files, for cross-validation', integer)
    .addOption(toOption("the input's"))
    .addHelpText(
      'after',
      examples('corpus split corpus.txt -o parts', 'corpus split corpus.conllu --folds 10 -o folds'),
    )
    .action(async (inputs: string[], options) => {
      const { corpusSplit } = await library();
      const result = await withControl(({ signal }) => corpusSplit({ inputs, ...options, signal }));
      await printResult(result, options, ({ files }) =>
        formatTable(files.map((file) => [file.path, describeSize(file)])),
      );
    });
}

function addRevise(corpus: Command): void {
  subcommand(
    corpus,
    'revise',
    "clean a corpus in Mac-Morpho's original annotation, and list what was removed",
  )
    .requiredOption('-o, --output <file>', 'where to write the revised corpus, or - for standard output')
    .option('--corrections <file>', 'lines of a wrong word, _TAG or word_TAG, and the right one')
    .addOption(toOption("as the output's extension says, else wordtag"))
    .addHelpText(
      'after',
      examples(
        'corpus revise mac_morpho/ --encoding latin1 -o revised.txt > report.txt',
        'corpus revise mac_morpho/ --encoding latin1 --corrections fixes.tsv -o revised.txt',
      ),
    )
    .action(async (inputs: string[], options) => {
      const { corpusRevise } = await library();
      const output = outputOf(options);
      const report = await withControl(({ signal }) => corpusRevise({ inputs, ...options, output, signal }));
      await printReport(report, options, describeRevision);
    });
}

function addReanalyse(corpus: Command): void {
  subcommand(corpus, 'reanalyse', "give each gold token a dictionary's readings as its candidates")
    .alias('reanalyze')
    .requiredOption('--lexicon <file>', 'a morphological dictionary, compiled or not')
    .requiredOption('-o, --output <file>', 'where to write the corpus, or - for standard output')
    .addOption(toOption("the input's if it holds candidates, else xces"))
    .option('--lang <code>', 'the language (default: what the corpus declares, else pt)')
    .addHelpText('after', examples('corpus reanalyse nkjp/ --lexicon pl.lexicon -o reanalysed.xml'))
    .action(async (inputs: string[], options) => {
      const { corpusReanalyse } = await import('../../api/lexicon.ts');
      const output = outputOf(options);
      const report = await withControl((control) =>
        corpusReanalyse({ inputs, ...options, output, ...control }),
      );
      await printReport(report, options, describeReanalysis);
    });
}

export const addCorpus: AddCommand = (program) => {
  const corpus = program
    .command('corpus')
    .description('convert, count, split, revise and reanalyse tagged corpora')
    .addHelpText('after', examples('corpus stats train.txt test.txt', 'corpus split --help'));
  for (const add of [addConvert, addStats, addSplit, addRevise, addReanalyse]) add(corpus);
};
