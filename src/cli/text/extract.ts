import { Option } from 'commander';
import { UsageError } from '../../base/errors.ts';
import { withControl } from '../control.ts';
import { type AddCommand, examples, integer, jsonOption, memoryOption, threadsOption } from '../options.ts';
import { write } from '../print.ts';
import { addInputOptions, printSummary } from './input.ts';

export const addExtract: AddCommand = (program) => {
  const command = program
    .command('extract')
    .description('write the clean text of dumps and other corpora')
    .argument('<input...>', 'files, folders, quoted globs, or - for standard input')
    .option('-o, --output <file>', 'where to write (default: standard output)')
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
      const isToFile = options.output !== undefined && options.output !== '-';
      if (options.json && !isToFile) {
        throw new UsageError(
          '--json prints the summary, so the text needs -o. For the text as JSON, give --to jsonl.',
        );
      }
      const { extract } = await import('../../api/extract.ts');
      const summary = await withControl((control) =>
        extract({ ...options, ...control, inputs, output: isToFile ? options.output : write }),
      );
      if (options.json) await write(`${JSON.stringify(summary)}\n`);
      else printSummary(summary);
    });
};
