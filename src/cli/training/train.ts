import { InvalidArgumentError, Option } from 'commander';
import type { TrainOptions } from '../../api/train.ts';
import { METHODS } from '../../taggers/methods/index.ts';
import { PRESETS } from '../../taggers/methods/neural/method.ts';
import { withControl } from '../control.ts';
import { columnOption, corpusFormatOption, tagsetOption } from '../corpora/options.ts';
import {
  type AddCommand,
  encodingOption,
  examples,
  integer,
  jsonOption,
  languageOption,
  seedOption,
  threadsOption,
} from '../options.ts';
import { printResult } from '../print.ts';
import { formatModel } from './model-report.ts';

function decimal(value: string): number {
  if (Number.isNaN(Number(value))) throw new InvalidArgumentError('Give a number, such as 0.003.');
  return Number(value);
}

export const addTrain: AddCommand = (program) =>
  program
    .command('train')
    .description('train a part-of-speech tagger on tagged corpora')
    .argument('<corpus...>', 'tagged files or folders, or - for standard input')
    .requiredOption('-o, --output <model>', 'the model to write')
    .option('--vectors <vectors>', 'a space, a vector file, or the URL of halvec serve')
    .option('--lexicon <file>', 'a morphological dictionary of form, lemma and tags, as text or compiled')
    .addOption(new Option('--method <name>', 'the kind of tagger (default: neural)').choices(METHODS))
    .addOption(
      new Option(
        '--preset <name>',
        "the network: the default, a slower and better one, or the paper's",
      ).choices(PRESETS),
    )
    .option('--max-words <n>', 'keep vectors for only so many words, for a smaller model', integer)
    .option(
      '--epochs <n>',
      "the most passes over the corpus (default: by the preset and the corpus's size)",
      integer,
    )
    .option('--learning-rate <rate>', 'the starting rate (default: by the method and preset)', decimal)
    .addOption(columnOption())
    .addOption(tagsetOption())
    .addOption(corpusFormatOption())
    .addOption(encodingOption())
    .addOption(languageOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .option(
      '--memory <size>',
      'run fewer threads if this cannot feed them; the corpus and vectors are held whole',
    )
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'train macmorpho/train.txt --vectors pt -o pt.model',
        'train pt_bosque-ud-train.conllu --vectors pt --preset accurate -o bosque.model',
        'train macmorpho/train.txt --vectors http://127.0.0.1:8417 --max-words 30000 -o small.model',
        'train macmorpho/train.txt --method maxent -o baseline.model',
        'train nkjp/ --lexicon polimorf.tab --method constrained-crf -o pl.model',
      ),
    )
    .action(async (inputs: string[], options: Omit<TrainOptions, 'inputs'> & { json?: boolean }) => {
      const { train } = await import('../../api/train.ts');
      const result = await withControl((control) => train({ ...options, ...control, inputs }));
      await printResult(result, options, formatModel);
    });
