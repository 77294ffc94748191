import { Option } from 'commander';
import { WRITTEN_FORMATS } from '../../annotated/formats/names.ts';
import type { VoteSummary } from '../../api/vote.ts';
import { counted } from '../../base/figures.ts';
import { VOTING_STRATEGIES } from '../../taggers/methods/ensemble/method.ts';
import { withControl } from '../control.ts';
import { type AddCommand, encodingOption, examples, jsonOption } from '../options.ts';
import { outputOf, outputOption, printAside } from '../output.ts';
import { columnOption, corpusFormatOption, tagsetOption } from './options.ts';

const describe = ({ strategy, sentences, tokens }: VoteSummary): string =>
  `${counted(tokens, 'token')} in ${counted(sentences, 'sentence')}, by ${strategy} vote`;

export const addVote: AddCommand = (program) => {
  program
    .command('vote')
    .description("combine any taggers' outputs for one text by voting")
    .argument('<tagged...>', 'two files or more, which may cut the text differently; ties go to the earlier')
    .addOption(outputOption())
    .addOption(
      new Option(
        '--strategy <name>',
        'how votes count (default: simple, or weighted with --weights)',
      ).choices(VOTING_STRATEGIES),
    )
    .option('--weights <list>', 'a number for each file, such as its accuracy on other text', (list) =>
      list.split(',').map(Number),
    )
    .addOption(
      new Option(
        '--to <format>',
        "the output's format (default: as its extension says, else the first file's)",
      ).choices(WRITTEN_FORMATS),
    )
    .addOption(corpusFormatOption())
    .addOption(columnOption())
    .addOption(tagsetOption())
    .addOption(encodingOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'vote krnnt.plain morphodita.xml wcrft2.xml -o voted.plain',
        'vote a.conllu b.conllu c.conllu --weights 97.1,96.4,95.8 > voted.conllu',
      ),
    )
    .action(async (inputs: string[], options) => {
      const output = outputOf(options);
      const { vote } = await import('../../api/vote.ts');
      const summary = await withControl(({ signal }) => vote({ inputs, ...options, output, signal }));
      await printAside(summary, options, describe);
    });
};
