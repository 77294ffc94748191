import { Option } from 'commander';
import { counted } from '../../base/figures.ts';
import { describeSkipped } from '../../sources/summary.ts';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../../taggers/streaming/formats.ts';
import { withControl } from '../control.ts';
import {
  type AddCommand,
  clusterOption,
  examples,
  jsonOption,
  memoryOption,
  threadsOption,
} from '../options.ts';
import { isToFile, outputOption } from '../output.ts';
import { write } from '../print.ts';
import { addReadingOptions } from '../text/input.ts';

export const addTag: AddCommand = (program) => {
  const command = program
    .command('tag')
    .description('tag raw or tokenised text, documents, or a corpus anew')
    .argument('<model>', 'a model that train made')
    .argument('[input...]', 'files, folders or quoted globs (default: standard input)')
    .addOption(outputOption());
  addReadingOptions(command, INPUT_FORMATS)
    .addOption(
      new Option('--tokenized', 'a line of tokens is a sentence: the same as --from tokens').implies({
        from: 'tokens',
      }),
    )
    .addOption(
      new Option(
        '--to <format>',
        "conllu and the JSON formats add offsets and confidences (default: the input's, else wordtag)",
      ).choices(OUTPUT_FORMATS),
    )
    .addOption(threadsOption())
    .addOption(memoryOption())
    .addOption(clusterOption())
    .addOption(jsonOption().conflicts('to'))
    .addHelpText(
      'after',
      examples(
        'tag pt.model news.txt',
        'tag pt.model news.txt -o news.conllu',
        'tag pt.model --tokenized --to jsonl < sentences.txt',
      ),
    )
    .action(async (model: string, given: string[], options) => {
      const { tag } = await import('../../api/tag.ts');
      const inputs = given.length > 0 ? given : ['-'];
      const settings = { ...options, model, inputs, output: isToFile(options) ? options.output : write };
      if (options.json) settings.to = 'json';
      // A bar would garble output on the terminal, and a filter in a pipe needs none.
      const showsProgress = isToFile(options) || (!process.stdout.isTTY && given.length > 0);
      const { tokens, sentences, language, skipped } = await (showsProgress
        ? withControl((control) => tag({ ...settings, ...control }))
        : tag(settings));
      console.error(
        `${counted(tokens, 'token')} in ${counted(sentences, 'sentence')}; language: ${language}`,
      );
      if (skipped) console.error(`skipped ${describeSkipped(skipped)}`);
    });
};
