import { Option } from 'commander';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../../taggers/tagging/formats.ts';
import { withControl } from '../control.ts';
import {
  type AddCommand,
  clusterOption,
  encodingOption,
  examples,
  jsonOption,
  memoryOption,
  threadsOption,
} from '../options.ts';
import { isToFile, outputOption } from '../output.ts';
import { counted, write } from '../print.ts';

export const addTag: AddCommand = (program) => {
  program
    .command('tag')
    .description('tag raw or tokenised text')
    .argument('<model>', 'a model that train made')
    .argument('[input...]', 'files, folders or quoted globs (default: standard input)')
    .addOption(outputOption())
    .addOption(
      new Option(
        '--from <format>',
        'raw text, a line of tokens a sentence, or a corpus to tag anew (default: a corpus if recognised, else text)',
      ).choices(INPUT_FORMATS),
    )
    .addOption(new Option('--tokenized', 'the same as --from tokens').implies({ from: 'tokens' }))
    .addOption(
      new Option(
        '--to <format>',
        "conllu and the JSON formats add offsets and confidences (default: the input's, else wordtag)",
      ).choices(OUTPUT_FORMATS),
    )
    .addOption(encodingOption())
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
      const { tokens, sentences, language } = await (showsProgress
        ? withControl((control) => tag({ ...settings, ...control }))
        : tag(settings));
      console.error(
        `${counted(tokens, 'token')} in ${counted(sentences, 'sentence')}; language: ${language}`,
      );
    });
};
