import type { EvaluateOptions, Evaluation } from '../../api/evaluate.ts';
import { withControl } from '../control.ts';
import { columnOption } from '../corpora/options.ts';
import { type AddCommand, examples, integer, jsonOption, repeated } from '../options.ts';
import { formatCount, formatTable, printResult } from '../print.ts';
import { percent } from './describe.ts';
import { addReadingOptions, VECTORS } from './reading.ts';

function describe({ analogies, similarity, purity = [] }: Evaluation): string {
  const row = (measure: string, score: string, set: { file: string; answered: number; total: number }) => [
    measure,
    score,
    `${formatCount(set.answered)} of ${formatCount(set.total)}`,
    set.file,
  ];
  return formatTable(
    [
      ['measure', 'score', 'answered', 'file'],
      ...analogies.map((set) => row('analogy accuracy', percent(set.accuracy), set)),
      ...similarity.map((set) => row('similarity (Spearman)', set.spearman?.toFixed(3) ?? 'none', set)),
      ...purity.map((set) => row('tag purity', percent(set.purity), set)),
    ],
    [1, 2],
  );
}

export const addEvaluate: AddCommand = (program) => {
  const command = program
    .command('evaluate')
    .description('measure vectors on analogies, word similarity and tag purity')
    .argument('<vectors>', VECTORS)
    .option('--analogies <file>', 'questions of four words a line; may be repeated', repeated)
    .option('--similarity <file>', 'two words and a score a line; may be repeated', repeated)
    .option('--purity <corpus>', 'a tagged corpus: do near words share a tag? May be repeated', repeated)
    .option('--among <n>', 'answer analogies among this many frequent words (default: 30000)', integer)
    .addOption(columnOption())
    .addOption(jsonOption());
  addReadingOptions(command)
    .addHelpText(
      'after',
      examples(
        'evaluate space --analogies LX-4WAnalogiesBr.txt --similarity LX-SimLex-999.txt',
        'evaluate cbow.txt --purity macmorpho-train.txt --json',
      ),
    )
    .action(async (vectors: string, options: EvaluateOptions & { json?: boolean }) => {
      const { evaluate } = await import('../../api/evaluate.ts');
      const result = await withControl((control) => evaluate({ ...options, ...control, vectors }));
      await printResult(result, options, describe);
    });
};
