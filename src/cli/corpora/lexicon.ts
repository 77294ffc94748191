import { withControl } from '../control.ts';
import { type AddCommand, encodingOption, examples, jsonOption } from '../options.ts';
import { printResult } from '../print.ts';

export const addLexicon: AddCommand = (program) => {
  program
    .command('lexicon')
    .description('compile a morphological dictionary for train --lexicon')
    .argument('<input>', 'lines of form, lemma and tags, from Morfeusz or Morfologik')
    .requiredOption('-o, --output <lexicon>', 'where to write the compiled dictionary')
    .addOption(encodingOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('lexicon sgjp.tab.gz -o pl.lexicon', 'train nkjp/ --lexicon pl.lexicon -o pl.model'),
    )
    .action(async (input: string, options) => {
      const { lexicon } = await import('../../api/lexicon.ts');
      const result = await withControl((control) => lexicon({ input, ...options, ...control }));
      await printResult(
        result,
        options,
        ({ bytes }) => `${options.output}: ${(bytes / 2 ** 20).toFixed(1)} MB`,
      );
    });
};
