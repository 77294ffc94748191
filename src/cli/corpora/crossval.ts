import { join } from 'node:path';
import { Option } from 'commander';
import { formatCount } from '../../base/figures.ts';
import type { CrossvalResult } from '../../crossval/result.ts';
import { percent, pValue } from '../../scoring/figures.ts';
import { STRATEGIES } from '../../taggers/methods/ensemble/method.ts';
import { METHODS } from '../../taggers/methods/index.ts';
import { PRESETS } from '../../taggers/methods/neural/method.ts';
import { withControl } from '../control.ts';
import {
  type AddCommand,
  clusterOption,
  encodingOption,
  examples,
  integer,
  jsonOption,
  languageOption,
  seedOption,
  threadsOption,
} from '../options.ts';
import { printResult } from '../print.ts';
import { columnOption, corpusFormatOption, tagsetOption } from './options.ts';
import { describePairs, numberTable } from './score-tables.ts';

function describe({ systems, comparison, combinations, ...run }: CrossvalResult): string {
  const test = run.plainText ? 'from plain text' : 'on gold tokens';
  const parts = ['accuracy', 'known', 'unknown', 'listed', 'unlisted'] as const;
  const names = systems.map(({ name }) => name);
  const alone = [
    `${formatCount(run.tokens)} tokens in ${run.folds} folds, ${test}; language: ${run.language}`,
    numberTable([
      ['method', ...parts, 'training, s'],
      ...systems.map((system, index) => [
        `${index + 1} ${system.name}`,
        ...parts.map((part) => percent(system[part])),
        system.trainingSeconds.toFixed(1),
      ]),
    ]),
  ];
  if (combinations.length === 0) return alone.join('\n\n');
  const together = numberTable([
    ['methods', 'random', ...STRATEGIES.flatMap((name) => [name, 'p']), 'oracle'],
    ...combinations.map((combination) => [
      combination.members.map((member) => names.indexOf(member) + 1).join('+'),
      percent(combination.random),
      ...STRATEGIES.flatMap((name) => [
        percent(combination[name].accuracy),
        pValue(combination[name].pAgainstBest),
      ]),
      percent(combination.oracle),
    ]),
  ]);
  const heading = 'Combinations: p is of the difference from the best member';
  return [...alone, ...describePairs(names, comparison), `${heading}\n${together}`].join('\n\n');
}

export const addCrossval: AddCommand = (program) => {
  program
    .command('crossval')
    .description('cross-validate tagging methods and all their ensembles')
    .argument('<corpus...>', 'tagged files or folders, or - for standard input')
    .option(
      '-o, --output <folder>',
      'for the report, and the work from which a later run goes on',
      'crossval',
    )
    .option('--methods <list>', `some of ${METHODS.join(', ')} (default: all but maxent)`, (list) =>
      list.split(',').map((name) => name.trim()),
    )
    .option('--folds <k>', 'the number of folds (default: 10)', integer)
    .option('--plain-text', 'test on running text (default: whenever the corpus has spacing marks)')
    .option('--no-plain-text', "test on the gold's own tokens")
    .option('--lexicon <file>', 'a morphological dictionary, as text or compiled')
    .option('--vectors <vectors>', 'for neural: a space, a vector file, or the URL of halvec serve')
    .addOption(new Option('--preset <name>', 'for neural: the network').choices(PRESETS))
    .addOption(columnOption())
    .addOption(tagsetOption())
    .addOption(corpusFormatOption())
    .addOption(encodingOption())
    .addOption(languageOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .option('--memory <size>', "run fewer threads if this cannot feed them (default: half of the machine's)")
    .addOption(clusterOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'crossval nkjp/ --lexicon pl.lexicon --vectors pl -o nkjp-folds',
        'crossval train.conllu --methods brill,memory,tiered-crf --folds 5',
      ),
    )
    .action(async (inputs: string[], options) => {
      const { crossval } = await import('../../api/crossval.ts');
      const result = await withControl((control) => crossval({ inputs, ...options, ...control }));
      await printResult(result, options, describe);
      console.error(`the report is in ${join(options.output, 'report.html')}`);
    });
};
