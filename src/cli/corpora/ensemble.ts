import { Option } from 'commander';
import { STRATEGIES } from '../../taggers/methods/ensemble/method.ts';
import { withControl } from '../control.ts';
import { type AddCommand, encodingOption, examples, jsonOption, repeated, seedOption } from '../options.ts';
import { printResult } from '../print.ts';
import { formatModel } from '../training/model-report.ts';
import { corpusFormatOption } from './options.ts';

export const addEnsemble: AddCommand = (program) => {
  program
    .command('ensemble')
    .description('make one model of several')
    .argument('<model...>', 'two or more; the first cuts the text, gives the lemmas and wins ties')
    .requiredOption('-o, --output <model>', 'the model to write')
    .addOption(
      new Option(
        '--strategy <name>',
        'a vote, or a learned selector (default: stacked with --fit-on, else weighted if the models have weights)',
      ).choices(STRATEGIES),
    )
    .option(
      '--fit-on <path>',
      "a corpus new to the models, their own (its held-out part is used), or crossval's folder",
      repeated,
    )
    .addOption(corpusFormatOption())
    .addOption(encodingOption())
    .addOption(seedOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'ensemble neural.model crf.model memory.model -o voted.model',
        'ensemble neural.model crf.model memory.model --fit-on train.txt -o stacked.model',
        'ensemble neural.model crf.model memory.model --fit-on nkjp-folds -o stacked.model',
      ),
    )
    .action(async (models: string[], options) => {
      const { ensemble } = await import('../../api/ensemble.ts');
      const info = await withControl((control) => ensemble({ models, ...options, ...control }));
      await printResult(info, options, formatModel);
    });
};
