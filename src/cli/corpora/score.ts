import type { Scores } from '../../api/score.ts';
import { type AddCommand, examples, jsonOption, repeated } from '../options.ts';
import { formatCount, formatTable, printResult } from '../print.ts';
import { columnOption, corpusFormatOption, encodingOption } from './options.ts';

type System = Scores['systems'][number];

const SHOWN_CONFUSIONS = 10;
/** A positional tagset has hundreds of tags; JSON holds them all. */
const SHOWN_TAGS = 50;

const percent = (share: number | null | undefined): string =>
  share == null ? '-' : (100 * share).toFixed(2);

/** Every column but the first `labels` holds numbers. */
const table = (rows: string[][], labels = 1): string => formatTable(rows, [...rows[0].keys()].slice(labels));

function describeOverall(systems: System[]): string {
  const rows = systems.map(({ name, accuracy, known, unknown, tokens, unknownTokens }) => [
    name,
    ...[accuracy, known, unknown].map(percent),
    formatCount(tokens),
    unknownTokens === null ? '-' : formatCount(unknownTokens),
  ]);
  return table([['system', 'accuracy', 'known', 'unknown', 'tokens', 'unknown tokens'], ...rows]);
}

function describeSegmentation(systems: System[]): string[] {
  const units = ['sentences', 'tokens', 'words', 'tags'] as const;
  const rows = systems.map(({ name, segmentation }) => [
    name,
    ...units.map((unit) => percent(segmentation?.[unit].f1)),
  ]);
  return systems.some((system) => system.segmentation) ? [table([['F1 from text', ...units], ...rows])] : [];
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
  return table([['tag', 'tokens', ...headings], ...rows]);
}

function describeConfusions({ name, confusions }: System): string[] {
  const rows = confusions
    .slice(0, SHOWN_CONFUSIONS)
    .map(({ gold, given, tokens }) => [gold, given, formatCount(tokens)]);
  return rows.length > 0
    ? [`Commonest confusions of ${name}\n${table([['gold', 'given', 'tokens'], ...rows], 2)}`]
    : [];
}

const describe = ({ systems }: Scores): string =>
  [
    describeOverall(systems),
    ...describeSegmentation(systems),
    describeTags(systems),
    ...systems.flatMap(describeConfusions),
  ].join('\n\n');

export const addScore: AddCommand = (program) => {
  program
    .command('score')
    .description('score models and tagged files against a gold corpus, side by side')
    .argument('<gold>', 'a tagged corpus')
    .argument('<system...>', "models, or any tagger's output")
    .option('--plain-text', "tag the gold's running text; a token that is cut differently is wrong")
    .option('--train <corpus>', "the corpus whose forms count as known (default: the model's)", repeated)
    .addOption(columnOption("the model's, else upos"))
    .addOption(corpusFormatOption())
    .addOption(encodingOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'score test.txt model.halvec',
        'score test.txt other-tagger.txt --train train.txt',
        'score test.conllu model.halvec udpipe.conllu --plain-text',
      ),
    )
    .action(async (gold: string, systems: string[], options) => {
      const { score } = await import('../../api/score.ts');
      await printResult(await score({ gold, systems, ...options }), options, describe);
    });
};
