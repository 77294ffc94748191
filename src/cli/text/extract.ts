import { Option } from 'commander';
import { withControl } from '../control.ts';
import { type AddCommand, examples, integer, jsonOption, memoryOption, threadsOption } from '../options.ts';
import { outputOf, outputOption, printAside } from '../output.ts';
import { addInputOptions, describeSummary } from './input.ts';

export const addExtract: AddCommand = (program) => {
  const command = program
    .command('extract')
    .description('write the clean text of dumps and other corpora')
    .argument('<input...>', 'files, folders, quoted globs, or - for standard input')
    .addOption(outputOption())
    .addOption(
      new Option('--to <format>', 'jsonl adds ids and titles (default: text)').choices(['text', 'jsonl']),
    )
    .option('--limit <n>', 'stop after this many documents', integer)
    .option('--tokens', "write the counter's tokens, space-separated")
    .option('--fold-digits', 'with --tokens, write every digit as 9')
    .option('--tokenized', 'the input is already tokenised: split at spaces only');
  addInputOptions(command)
    .addOption(threadsOption())
    .addOption(memoryOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'extract ptwiki-latest-pages-articles.xml.bz2 --limit 3',
        'extract ptwiki/ --to jsonl -o articles.jsonl',
        'extract ptwiki/ plnbr/ --encoding plnbr/=latin1 --tokens -o tokens.txt',
      ),
    )
    .action(async (inputs: string[], options) => {
      const output = outputOf(options);
      const { extract } = await import('../../api/extract.ts');
      const summary = await withControl((control) => extract({ ...options, ...control, inputs, output }));
      await printAside(summary, options, describeSummary);
    });
};
