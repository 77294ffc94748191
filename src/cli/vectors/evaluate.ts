import type { EvaluateOptions } from '../../api/evaluate.ts';
import { withControl } from '../control.ts';
import { columnOption } from '../corpora/options.ts';
import {
  type AddCommand,
  examples,
  integer,
  jsonOption,
  repeated,
  seedOption,
  threadsOption,
} from '../options.ts';
import { printResult } from '../print.ts';
import { addReadingOptions, VECTORS } from './reading.ts';

export const addEvaluate: AddCommand = (program) => {
  const command = program
    .command('evaluate')
    .description('measure vectors on analogies, word similarity and tagging, side by side')
    .argument('<vectors...>', `${VECTORS}; later ones are compared with the first`)
    .option('--analogies <file>', 'questions of four words a line; may be repeated', repeated)
    .option('--similarity <file>', 'two words and a score a line; may be repeated', repeated)
    .option('--purity <corpus>', 'a tagged corpus: do near words share a tag? May be repeated', repeated)
    .option('--tagging <corpus>', 'train and test a quick tagger on this corpus; may be repeated', repeated)
    .option('--common', 'use only the words that all the vectors have')
    .option('--among <n>', 'answer analogies among this many frequent words (default: 30000)', integer)
    .addOption(columnOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .addOption(jsonOption());
  addReadingOptions(command)
    .addHelpText(
      'after',
      examples(
        'evaluate space --analogies LX-4WAnalogiesBr.txt --similarity LX-SimLex-999.txt',
        'evaluate space cbow.vec glove.txt --analogies questions.txt --common',
        'evaluate space cbow.vec --tagging train.conllu --purity train.conllu --json',
      ),
    )
    .action(async (vectors: string[], options: EvaluateOptions & { json?: boolean }) => {
      const { evaluate } = await import('../../api/evaluate.ts');
      const { describeEvaluations } = await import('./evaluation-table.ts');
      const result = await withControl((control) => evaluate({ ...options, ...control, vectors }));
      const { name: _, ...only } = result.systems[0];
      await printResult(vectors.length > 1 ? result : only, options, () => describeEvaluations(result));
    });
};
